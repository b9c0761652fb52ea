"""Under overload new tables wait or are refused, so that the running ones keep their pace."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import close_old_connections
from django.utils.translation import gettext as _

from games.web import lanes
from games.web.refusals import Refused

LONGEST_WAIT = 5
# After opening a table, the next waits this many times as long as that took.
REST, LONGEST_REST = 2, 1
# The server is behind once its queue has been this long, in seconds, for this long.
LONG_QUEUE, BEHIND_AFTER = 0.5, 5

_opening = threading.Lock()
_rested_at = 0.0
_queue_long_since: float | None = None


class Crowded(Refused):
    def __init__(self) -> None:
        super().__init__(_("The server is too busy to open a new table. Try again in a minute."))


def note_queue(seconds: float) -> None:
    """Tell how long a move now waits for its turn."""
    global _queue_long_since
    if seconds < LONG_QUEUE:
        _queue_long_since = None
    elif _queue_long_since is None:
        _queue_long_since = time.monotonic()


def refuse_if_behind() -> None:
    since = _queue_long_since
    if since is not None and time.monotonic() - since >= BEHIND_AFTER:
        raise Crowded


@contextmanager
def turn_to_open() -> Iterator[None]:
    """Open a table in this block, outside any transaction. Raises `Crowded`.

    Each request has a thread, and SQLite gives its lock to whichever asks at the right instant.
    A hundred at once would shut the moves out, so they go one by one, with gaps between.
    """
    global _rested_at
    refuse_if_behind()
    if not _opening.acquire(blocking=False):
        close_old_connections()  # Those who wait must not use up PostgreSQL's pool.
        lanes.step_aside()
        if not _opening.acquire(timeout=LONGEST_WAIT):
            raise Crowded
    time.sleep(max(_rested_at - time.monotonic(), 0))
    began = time.monotonic()
    try:
        yield
    finally:
        ended = time.monotonic()
        _rested_at = ended + min(REST * (ended - began), LONGEST_REST)
        _opening.release()
