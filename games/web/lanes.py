"""Each kind of work is let in a few jobs at a time, so that no kind can shut the others out.

Sockets share one database thread, whose queue so stays short. Requests have a thread each, but
all threads take turns in one interpreter.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from contextvars import ContextVar
from functools import partial
from weakref import WeakKeyDictionary

_step_aside: ContextVar[Callable[[], object]] = ContextVar("step_aside", default=lambda: None)


class Lane:
    def __init__(self, places: int) -> None:
        self.places = places
        self._semaphores = WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Semaphore]()
        self._waiting_since: dict[object, float] = {}

    @property
    def longest_wait(self) -> float:
        """For how many seconds the first in line has been waiting."""
        now = time.monotonic()
        return now - next(iter(self._waiting_since.values()), now)

    @asynccontextmanager
    async def place(self) -> AsyncIterator[Callable[[], None]]:
        """Wait for a place. Gives a function that frees it before the block ends."""
        semaphore = await self._acquire()
        is_held = True

        def make_room() -> None:
            nonlocal is_held
            if is_held:
                is_held = False
                semaphore.release()

        loop = asyncio.get_running_loop()
        token = _step_aside.set(partial(loop.call_soon_threadsafe, make_room))
        try:
            yield make_room
        finally:
            make_room()
            _step_aside.reset(token)

    async def _acquire(self) -> asyncio.Semaphore:
        loop, ticket = asyncio.get_running_loop(), object()
        semaphore = self._semaphores.setdefault(loop, asyncio.Semaphore(self.places))
        self._waiting_since[ticket] = time.monotonic()
        try:
            await semaphore.acquire()
        finally:
            del self._waiting_since[ticket]
        return semaphore


def step_aside() -> None:
    """Free the place of the request that this thread serves, as it is about to wait."""
    _step_aside.get()()


acting, redrawing, leaving = Lane(4), Lane(1), Lane(1)
