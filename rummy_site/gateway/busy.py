"""A page that is kept waiting is told so.

It would take silence for a dead socket and open another, which costs the server more than the
work that it was waiting for. A slow server would so be made slower, until nothing got done.
"""

import asyncio
from typing import Any

from rummy_site.gateway import Application, Receive, Scope, Send

# A page that has just woken up waits 2 s for an answer.
SLOW_SECONDS = 1.5
BUSY = '<div id="live-busy"></div>'


class Line:
    """Stands between a socket and an application that takes one message at a time."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self._inbox: asyncio.Queue[Any] = asyncio.Queue()
        self._timer: asyncio.TimerHandle | None = None
        self._telling: asyncio.Task[None] | None = None
        self._has_begun = self._is_accepted = self._is_closed = False

    async def listen(self, receive: Receive, attempt: asyncio.Timeout) -> None:
        loop = asyncio.get_running_loop()
        while not self._is_closed:
            message = await receive()
            self._inbox.put_nowait(message)
            if message["type"] != "websocket.disconnect":
                self._timer = self._timer or loop.call_later(SLOW_SECONDS, self._on_slow)
                continue
            self._is_closed = True
            if not self._has_begun:
                attempt.reschedule(loop.time())

    async def receive(self) -> Any:
        self._has_begun = True
        # The application asks again only when it has dealt with the last message.
        if self._inbox.empty():
            self.stop_timer()
        return await self._inbox.get()

    async def send(self, message: Any) -> None:
        if message["type"] == "websocket.accept":
            if self._is_accepted:
                return
            self._is_accepted = True
        elif message["type"] == "websocket.close":
            self._is_closed = True
        await self._send(message)

    def stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _on_slow(self) -> None:
        self._timer = None
        self._telling = asyncio.create_task(self._say_busy())

    async def _say_busy(self) -> None:
        # An early welcome gives nothing away: a socket with no access is still closed in its turn.
        if not self._is_closed:
            await self.send({"type": "websocket.accept"})
            await self.send({"type": "websocket.send", "text": BUSY})


def says_when_busy(inner: Application) -> Application:
    """Also drops a socket that closes before `inner` has read from it, at no further cost."""

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        line, attempt = Line(send), asyncio.timeout(None)
        listening = asyncio.create_task(line.listen(receive, attempt))
        try:
            async with attempt:
                await inner(scope, line.receive, line.send)
        except TimeoutError:
            if not attempt.expired():
                raise
        finally:
            listening.cancel()
            line.stop_timer()

    return application
