"""Timing moves inside a server, so that no work of the client counts."""

import os
import time
from pathlib import Path
from typing import Any

from benchmarks.support.server import PATIENCE, Server
from rummy_site.gateway import Application, Receive, Scope, Send

FILE_VARIABLE = "BENCHMARK_STOPWATCH"


class Stopwatch:
    """Wraps an ASGI application that gets one move at a time.

    At whatever arrives next, it writes down the time from the move to the last frame sent.
    """

    def __init__(self, application: Application) -> None:
        self.application = application
        self.file = Path(os.environ[FILE_VARIABLE]).open("a", buffering=1)  # noqa: SIM115
        self.began = self.ended = 0.0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def timed_receive() -> Any:
            message = await receive()
            if self.began:
                print(self.ended - self.began, file=self.file)
            is_move = (message.get("text") or "").startswith('{"action": "move"')
            self.began = time.perf_counter() if is_move else 0.0
            return message

        async def timed_send(message: Any) -> None:
            await send(message)
            self.ended = time.perf_counter()

        await self.application(scope, timed_receive, timed_send)


class TimedServer(Server):
    program: tuple[str, ...] = ("-m", "benchmarks.support.stopwatch", "start")

    def __init__(self, **environment: str) -> None:
        super().__init__(**environment)
        self._times = self.folder / f"stopwatch-{self.port}.txt"
        self.environment[FILE_VARIABLE] = str(self._times)

    def milliseconds(self, moves: int) -> list[float]:
        """The time of each move, once that many are written down."""
        deadline = time.monotonic() + PATIENCE
        while len(lines := self._times.read_text().split()) < moves and time.monotonic() < deadline:
            time.sleep(0.05)
        return [1000 * float(line) for line in lines]


if __name__ == "__main__":
    from django.core.management import execute_from_command_line

    from rummy_site import asgi

    asgi.application = Stopwatch(asgi.application)
    execute_from_command_line()
