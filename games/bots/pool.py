"""Heavy thinking, kept out of the server's process.

Bot moves and everything else (hints, reviews, puzzles) have separate workers and separate
queues, so no amount of the one delays the other.
"""

import asyncio
import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from games.engine.moves import DRAW, Move
from games.engine.view import SeatView

from .strategies import choose_move, plain_move
from .worker import Busy, Worker

__all__ = ["Busy", "bot_move", "configure", "think"]

MOVE_SECONDS = 10.0
THINK_SECONDS = 60.0
MAX_WAITING = 16

logger = logging.getLogger(__name__)
T = TypeVar("T")
Job = tuple[Future[Any], Callable[..., Any], tuple[Any, ...], float]


class Lane:
    """A queue, and up to `size` workers that serve it. Works from any thread or event loop."""

    def __init__(self, size: int, niceness: int, max_waiting: int | None = None) -> None:
        self.size = size
        self._niceness = niceness
        self._max_waiting = max_waiting
        self._jobs: queue.SimpleQueue[Job] = queue.SimpleQueue()
        self._lock = threading.Lock()
        self._started = 0
        self._unfinished = 0

    async def run(self, function: Callable[..., T], args: tuple[Any, ...], seconds: float) -> T:
        future: Future[T] = Future()
        with self._lock:
            if self._max_waiting is not None and self._unfinished >= self.size + self._max_waiting:
                raise Busy
            self._unfinished += 1
            if self._started < min(self.size, self._unfinished):
                threading.Thread(target=self._serve, name="thinking", daemon=True).start()
                self._started += 1
        self._jobs.put((future, function, args, seconds))
        return await asyncio.wrap_future(future)

    def _serve(self) -> None:
        worker = Worker(self._niceness)
        while True:
            future, function, args, seconds = self._jobs.get()
            if not future.set_running_or_notify_cancel():
                self._finished()
                continue
            try:
                result = worker.run(function, args, seconds)
            except Exception as error:
                self._finished()
                future.set_exception(error)
            else:
                self._finished()
                future.set_result(result)

    def _finished(self) -> None:
        with self._lock:
            self._unfinished -= 1


_moves = Lane(size=1, niceness=5)
_thoughts = Lane(size=1, niceness=10, max_waiting=MAX_WAITING)


def configure(workers: int) -> None:
    """Allow this many processes for bot moves, and half as many for other thinking."""
    _moves.size = max(1, workers)
    _thoughts.size = max(1, workers // 2)


async def bot_move(level: str, view: SeatView, seed: int) -> Move:
    """A computer player's move. Whatever goes wrong in the worker, it is a legal one."""
    if not view.can_play:
        return DRAW
    try:
        return await _moves.run(choose_move, (level, view, seed), MOVE_SECONDS)
    except Exception:
        logger.exception("The %s bot could not think, and makes a plain move", level)
        return plain_move(view)


async def think(function: Callable[..., T], *args: Any) -> T:
    """Call a module-level function, from a module free of Django, in a worker.

    Raises what the function raises, or `Busy` if the queue is full or the worker is lost.
    """
    return await _thoughts.run(function, args, THINK_SECONDS)
