"""The real settings, in a process whose select() fails past 512 sockets, as on Windows."""

import selectors

from rummy_site.settings import *  # noqa: F403


class WindowsSelector(selectors.SelectSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            raise ValueError("too many file descriptors in select()")
        return super().select(timeout)


selectors.DefaultSelector = WindowsSelector
