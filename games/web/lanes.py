"""Sockets share one database thread. Work that comes in waves joins its queue a little at a time.

However large the wave, a move then waits behind only a few jobs.
"""

import asyncio
from weakref import WeakKeyDictionary


class Lane:
    """Calling it gives the running loop's semaphore."""

    def __init__(self, places: int) -> None:
        self.places = places
        self._semaphores = WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore]()

    def __call__(self) -> asyncio.Semaphore:
        loop = asyncio.get_running_loop()
        return self._semaphores.setdefault(loop, asyncio.Semaphore(self.places))


arriving, redrawing, leaving = Lane(2), Lane(1), Lane(1)
