"""Heavy thinking, kept out of the server's process.

Bot moves and everything else (hints, reviews, puzzles) have separate workers and separate
queues, so no amount of the one delays the other.
"""

import asyncio
import logging
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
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


class Lane:
    """A queue, and `size` workers that serve it. Works from any thread or event loop."""

    def __init__(self, size: int, niceness: int, max_waiting: int = sys.maxsize) -> None:
        self._queue = ThreadPoolExecutor(size, "thinking")
        self._places = threading.Semaphore(size + max_waiting)
        # The last one used is the next, so a second process starts only for a second job at once.
        self._idle = [Worker(niceness) for _ in range(size)]

    async def run(self, function: Callable[..., T], args: tuple[Any, ...], seconds: float) -> T:
        def work() -> T:
            worker = self._idle.pop()
            try:
                return worker.run(function, args, seconds)
            finally:
                self._idle.append(worker)

        if not self._places.acquire(blocking=False):
            raise Busy
        job = self._queue.submit(work)
        job.add_done_callback(lambda _: self._places.release())
        return await asyncio.wrap_future(job)


_moves: Lane
_thoughts: Lane


def configure(workers: int) -> None:
    """Allow this many processes for bot moves, and half as many for other thinking."""
    global _moves, _thoughts
    _moves = Lane(max(1, workers), niceness=5)
    _thoughts = Lane(max(1, workers // 2), niceness=10, max_waiting=MAX_WAITING)


configure(workers=1)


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
