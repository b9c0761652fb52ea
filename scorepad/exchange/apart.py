"""Heavy work in a process of its own. In a thread, it would still hold up every live table."""

import pickle
import threading
from collections.abc import Callable
from contextlib import closing
from typing import Any, TypeVar, cast

import django
from django.conf import settings
from django.db import connection
from django.utils import translation
from django.utils.translation import gettext as _

from games.bots.worker import Worker, WorkerLost
from games.web.limits import MINUTE
from games.web.refusals import Refused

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


def run(function: Callable[..., T], *args: Any, niceness: int, **terms: Any) -> T:
    """Call the function in a new process, with Django set up. The terms are `Worker.run`'s."""
    job = pickle.dumps((function, args))
    start = (connection.settings_dict["NAME"], translation.get_language(), job)
    try:
        with closing(Worker(niceness)) as worker:
            return cast(T, worker.run(_enter, start, **terms))
    except WorkerLost:
        raise Refused(_("That took more time or memory than the server allows.")) from None


def _enter(database: str, language: str, job: bytes) -> Any:
    """The job travels as bytes, since its models cannot be imported until Django is set up."""
    settings.DATABASES["default"]["NAME"] = database
    django.setup()
    function, args = pickle.loads(job)
    with translation.override(language):
        return function(*args)
