"""Heavy work in a process of its own. In a thread, it would still hold up every live table."""

import pickle
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

from django.db import connection
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.bots.worker import Worker, WorkerLost
from games.web.limits import MINUTE
from games.web.refusals import Refused

from . import process

T = TypeVar("T")

# Work that a page waits for. Imports have no such queue: there is one a league at most.
_places = threading.BoundedSemaphore(2)


def answer(function: Callable[..., T], *args: Any, small: bool) -> T:
    """Work that a page waits for. What is `small` takes less time than starting a process."""
    if small:
        return function(*args)
    if not _places.acquire(timeout=MINUTE / 2):
        raise Refused(_("The server is busy with other files. Try again in a minute."))
    try:
        return run(function, *args, niceness=10, seconds=5 * MINUTE)
    finally:
        _places.release()


def run(function: Callable[..., T], *args: Any, niceness: int, seconds: float) -> T:
    start = (connection.settings_dict["NAME"], get_language(), pickle.dumps((function, args)))
    worker = Worker(niceness)
    try:
        return cast(T, worker.run(process.enter, start, seconds))
    except (WorkerLost, MemoryError):
        raise Refused(_("That took more time or memory than the server allows.")) from None
    finally:
        worker.stop()
