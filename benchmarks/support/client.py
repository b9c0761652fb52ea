"""One seat's page without a browser: it gets the same frames, and sends the same messages."""

import asyncio
import html
import json
import random
import re
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from games.bots.strategies import choose_move
from games.engine.notation import format_move, parse_cards, parse_table
from games.engine.rules import Rules
from games.engine.view import SeatView

PATIENCE = 120
MOST_TRIES = 60
# As in static/js/socket.js.
HEARTBEAT_SECONDS, ANSWER_SECONDS, CONNECT_SECONDS = 10, 5, 8
FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.25, 4

VERSION = re.compile(r'data-version="(-?\d+)"')
POSITION = re.compile(r'data-position="([^"]*)"')
STAGE = re.compile(r'id="panels" data-stage="(\w+)"')
CONFIRMED = re.compile(r'id="confirmed" hidden data-command="([^"]*)"')
NOTICE = re.compile(r'id="live-notice"[^>]*>(.*?)</div>')
REDIRECT = re.compile(r'id="live-redirect" data-url="([^"]*)"')


class Address(NamedTuple):
    """A table's page, and the session cookie of each person at it, in the order of their seats."""

    path: str
    cookies: tuple[str, ...]


class Trouble(Exception):
    """The server refused a message, closed the socket, or was silent for too long."""


class Page:
    answer_seconds: float = ANSWER_SECONDS
    connect_seconds: float = CONNECT_SECONDS

    def __init__(self, cookie: str) -> None:
        self.cookie = cookie
        self.version = -1
        self.stage = self.confirmed = self.notice = self.redirect = ""
        # As the board gets it; `position_at` is when its version last changed.
        self.position: dict[str, Any] = {"version": -1, "myTurn": False}
        self.position_at = 0.0
        self.is_open = False
        self.failures = 0
        self.gave_up = False
        self.socket: ClientConnection
        self._deadline: asyncio.TimerHandle | None = None
        self._heard = asyncio.Event()

    async def open(self, socket_url: str, path: str) -> None:
        """Return once the whole page is drawn."""
        self.socket = await connect(
            f"{socket_url}/ws{path}",
            additional_headers={"Cookie": self.cookie},
            open_timeout=self.connect_seconds,
            ping_interval=None,
            proxy=None,
        )
        self.is_open, self.gave_up, self.version = True, False, -1
        self.stage = self.notice = self.redirect = ""
        self._reading = asyncio.create_task(self._read())
        await self.beat()
        await self.until(lambda: self.stage)

    async def open_at_last(self, socket_url: str, path: str) -> None:
        """Try until the page is drawn, with a browser's time limit and its pauses."""
        for failures in range(MOST_TRIES):
            with suppress(Trouble, WebSocketException, OSError):
                return await self.open(socket_url, path)
            self.failures += 1
            if self.is_open:
                self.socket.transport.abort()
                await self._reading
            pause = min(FIRST_RETRY_SECONDS * 2**failures, LONGEST_RETRY_SECONDS)
            await asyncio.sleep(pause * random.uniform(0.5, 1))
        raise Trouble(f"Not let in after {MOST_TRIES} tries")

    async def close(self) -> None:
        await self.socket.close()
        await self._reading

    async def send(self, action: str, **fields: object) -> None:
        await self.socket.send(json.dumps({"action": action, **fields}))

    async def beat(self) -> None:
        """Ping, and give the socket up unless something arrives in time."""
        if self._deadline or not self.is_open:
            return
        self._deadline = asyncio.get_running_loop().call_later(self.answer_seconds, self._give_up)
        with suppress(ConnectionClosed):
            await self.send("ping", version=self.version)

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE):
            while not condition():
                if self.notice or not self.is_open:
                    ending = "Silent" if self.gave_up else f"Closed with {self.socket.close_code}"
                    raise Trouble(self.notice or ending)
                self._heard.clear()
                await self._heard.wait()

    def hear(self, frame: str) -> None:
        if found := VERSION.search(frame):
            self.version = int(found[1])
        if found := POSITION.search(frame):
            position = json.loads(html.unescape(found[1].replace("&quot;", '"')))
            if position["version"] != self.position["version"]:
                self.position_at = time.monotonic()
            self.position = position
        self.stage = _first(STAGE, frame) or self.stage
        self.confirmed = _first(CONFIRMED, frame) or self.confirmed
        self.notice = _first(NOTICE, frame) or self.notice
        self.redirect = _first(REDIRECT, frame) or self.redirect

    async def _read(self) -> None:
        with suppress(ConnectionClosed):
            async for frame in self.socket:
                self._clear_deadline()
                self.hear(str(frame))
                self._heard.set()
        self._clear_deadline()
        self.is_open = False
        self._heard.set()

    def _clear_deadline(self) -> None:
        if self._deadline:
            self._deadline.cancel()
        self._deadline = None

    def _give_up(self) -> None:
        self.gave_up = True
        self.socket.transport.abort()


def legal_move(position: dict[str, Any], level: str = "greedy") -> str:
    """What a computer would do in this position, for the seat in turn."""
    stock_is_empty = position["can"]["pass"]
    view = SeatView(
        rules=Rules.from_dict(position["rules"]),
        seat=0,
        hand=parse_cards(position["hand"]),
        table=parse_table(position["table"]),
        hand_sizes=(),
        stock_size=int(not stock_is_empty),
        turn=0,
        drawn=position["drawn"],
        last_turns=int(stock_is_empty and not position["drawn"]),
        end=None,
        forced=parse_cards(position["fits"] or ""),
    )
    return format_move(choose_move(level, view, seed=0))


def _first(pattern: re.Pattern[str], frame: str) -> str:
    found = pattern.search(frame)
    return found[1] if found else ""
