"""A process to work in, with a time limit and a memory cap, for bots, the coach and files.

loky starts a fresh interpreter that imports only what its jobs name. A forked one would keep the
server's port open, and `multiprocessing` and pebble run the program's main module again in it.
Each worker is a pool of one, because a pool that loses a process fails every job that it holds.
"""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from loky import ProcessPoolExecutor

IDLE_SECONDS = 600
MEANWHILE_SECONDS = 2

T = TypeVar("T")

# Nothing is ever sent. The pipe closes when this process ends, however it ends.
_lifeline, _held_end = multiprocessing.Pipe(duplex=False)


class Busy(Exception):
    """The work cannot be done now. Asking again later may succeed."""


class WorkerLost(Busy):
    """The process died, or took too much time or memory."""


class Worker:
    """Runs one job at a time. The process starts with a job, and ends once it is long idle."""

    def __init__(self, niceness: int, megabytes: int = 2048) -> None:
        self._terms = (_lifeline, niceness, megabytes)
        self._pool: ProcessPoolExecutor | None = None

    def run(
        self,
        function: Callable[..., T],
        args: tuple[Any, ...],
        seconds: float,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> T:
        """Return or raise what the function does. While it runs, call `meanwhile` now and then."""
        deadline = time.monotonic() + seconds
        try:
            job: Future[T] = self._submit(function, args)
            while wait([job], MEANWHILE_SECONDS).not_done and time.monotonic() < deadline:
                meanwhile()
            return job.result(timeout=0)
        except (BrokenExecutor, TimeoutError, MemoryError) as error:
            self.close(kill=True)
            raise WorkerLost from error

    def _submit(self, function: Callable[..., T], args: tuple[Any, ...]) -> Any:
        if self._pool:
            with suppress(BrokenExecutor):  # Its process died while it was idle.
                return self._pool.submit(function, *args)
        self._pool = ProcessPoolExecutor(
            1, timeout=IDLE_SECONDS, initializer=_begin, initargs=self._terms
        )
        return self._pool.submit(function, *args)

    def close(self, *, kill: bool = False) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, kill_workers=kill)
        self._pool = None


def end_all() -> None:
    """End this process's workers for good. Python would wait for their jobs before it exits."""
    _held_end.close()


def _begin(lifeline: Connection, niceness: int, megabytes: int) -> None:
    def follow_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it with no traceback.
    if sys.platform != "win32":
        import resource

        os.nice(niceness)
        # Only Linux enforces the cap, and a stricter one may be in force already.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20,) * 2)
