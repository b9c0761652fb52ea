"""Only one server may use the embedded set-up: a second would never hear the first one's moves."""

from functools import cache

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import BaseFileLock, FileLock, Timeout


def is_embedded() -> bool:
    return connection.vendor == "sqlite" or not settings.REDIS_URL


@cache
def _lock() -> BaseFileLock:
    # The system frees it when the process ends, however it ends.
    return FileLock(settings.RUMMY_DATA_DIR / "server.lock", timeout=1, thread_local=False)


def take_data_folder() -> bool:
    """Hold the data folder until this process ends. False if a running server has it."""
    if settings.RUMMY_DATA_PROBLEM:
        raise CommandError(settings.RUMMY_DATA_PROBLEM)
    try:
        if is_embedded():
            _lock().acquire()
    except Timeout:
        return False
    return True


def claim() -> None:
    if not take_data_folder():
        raise CommandError(
            f"Carousel Rummy is already running on the data in {settings.RUMMY_DATA_DIR}, and a "
            "second server would not hear its moves. Stop that one, choose another "
            "RUMMY_DATA_DIR, or set DATABASE_URL and REDIS_URL to share PostgreSQL and Redis."
        )


def release() -> None:
    _lock().release(force=True)
