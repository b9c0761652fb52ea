"""Each kind of work is let in a few jobs at a time, so that no kind can shut the moves out.

Requests have a thread each, but all threads take turns in one interpreter. Sockets share one
database thread, whose queue so stays short. docs/performance.md has the figures for each lane.
"""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from asgiref.sync import iscoroutinefunction
from django.conf import settings
from django.urls import Resolver404, resolve

Application = Callable[[Any, Any, Any], Awaitable[None]]

LONGEST_REST = 1
# A page that has just woken up waits 2 s for an answer.
SLOW_SECONDS = 1.5
BUSY = '<div id="live-busy"></div>'


@dataclass(eq=False)
class Lane:
    places: int
    # After this many seconds a request is more likely waiting than working, and loses its place.
    stay: float | None = None
    # A place then stays empty for this many times as long as it was held.
    rest: float = 0


NEWCOMERS, SIGNED_IN, FILES = Lane(1, stay=0.5), Lane(2, stay=0.5), Lane(2, stay=0.5)
# A view is async because it waits for a worker.
ASYNC_VIEWS = Lane(1, stay=0.1)
# SQLite gives its lock to whoever asks at the right instant, so the moves need gaps between these.
LONG_WRITES = Lane(1, stay=5, rest=2)
# A program asks again the instant it has its answer, so all of them together get half the time.
PROGRAMS = Lane(1, stay=0.5, rest=1)
HANDSHAKES, MOVES, REDRAWS, LEAVERS = Lane(2), Lane(4), Lane(1), Lane(1)


def place_in(lane: Lane) -> asyncio.Semaphore:
    """For `async with`, which waits for a place: first come, first served."""
    return _semaphore(lane, asyncio.get_running_loop())


@cache
def _semaphore(lane: Lane, loop: asyncio.AbstractEventLoop) -> asyncio.Semaphore:
    return asyncio.Semaphore(lane.places)


def door(inner: Application, long_writes: Collection[str] = ()) -> Application:
    """Every request and socket waits here. `long_writes` names the routes whose posts rest."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "websocket":
            with closing(WaitingSocket(receive, send)) as socket:
                await let_in(HANDSHAKES, scope, socket.receive, socket.send)
        elif scope["path"] == "/healthz":
            await inner(scope, receive, send)
        else:
            await let_in(_lane_of(scope, long_writes), scope, receive, send)

    async def let_in(lane: Lane, scope: Any, receive: Any, send: Any) -> None:
        """A connection keeps its place until its answer begins."""
        loop, places = asyncio.get_running_loop(), place_in(lane)
        await places.acquire()
        began = loop.time()

        def make_room() -> None:
            loop.call_later(min(lane.rest * (loop.time() - began), LONGEST_REST), places.release)

        async def answer(message: Any) -> None:
            place.close()
            await send(message)

        with ExitStack() as place:
            place.callback(make_room)
            if lane.stay:
                place.callback(loop.call_later(lane.stay, place.close).cancel)
            await inner(scope, receive, answer)

    return application


def _lane_of(scope: Any, long_writes: Collection[str]) -> Lane:
    if scope["path"].startswith("/static/"):
        return FILES
    if scope["path"].startswith("/api/"):
        return PROGRAMS
    with suppress(Resolver404):
        route = resolve(scope["path"])
        if scope["method"] == "POST" and route.view_name in long_writes:
            return LONG_WRITES
        if iscoroutinefunction(route.func):
            return ASYNC_VIEWS
    session = f"{settings.SESSION_COOKIE_NAME}=".encode()
    has_session = any(name == b"cookie" and session in value for name, value in scope["headers"])
    return SIGNED_IN if has_session else NEWCOMERS


class WaitingSocket:
    """Tells a page that the server is busy, for as long as its handshake or a message waits.

    The page would take silence for a dead socket and open another, which costs the server more
    than the work that it was waiting for.
    """

    def __init__(self, receive: Any, send: Any) -> None:
        self._receive, self._send = receive, send
        self._is_accepted = False
        self._telling = asyncio.create_task(self._keep_telling())

    async def receive(self) -> Any:
        # A consumer asks for a message only when it has dealt with the last.
        self.close()
        message = await self._receive()
        if message["type"] != "websocket.disconnect":
            self._telling = asyncio.create_task(self._keep_telling())
        return message

    async def send(self, message: Any) -> None:
        if message["type"] == "websocket.accept":
            if self._is_accepted:
                return
            self._is_accepted = True
        elif message["type"] == "websocket.close":
            self.close()
        await self._send(message)

    def close(self) -> None:
        self._telling.cancel()

    async def _keep_telling(self) -> None:
        while True:
            await asyncio.sleep(SLOW_SECONDS)
            # An early welcome gives nothing away: a socket with no access is closed in its turn.
            await self.send({"type": "websocket.accept"})
            await self.send({"type": "websocket.send", "text": BUSY})
