"""The people at one table, who play match after match."""

import asyncio
import itertools
import time
from typing import Self
from uuid import uuid4

from benchmarks.support.client import Address, Page, legal_move
from games.engine.rules import Rules

# No match reaches this target within a benchmark.
ENDLESS = Rules(target=1000)
# The server takes this for "every result so far".
LATEST_ROUND = 1000


class Party:
    def __init__(self, address: Address, *socket_urls: str) -> None:
        """With several servers, the seats are shared out among them."""
        self.path, self.socket_urls = address.path, socket_urls
        self.pages = [Page(cookie) for cookie in address.cookies]

    @property
    def mover(self) -> Page | None:
        return next((page for page in self.pages if page.position["myTurn"]), None)

    @property
    def is_over(self) -> bool:
        return self.pages[0].stage == "over"

    async def arrive(self) -> Self:
        seats = zip(self.pages, itertools.cycle(self.socket_urls))
        await asyncio.gather(*(page.open_at_last(url, self.path) for page, url in seats))
        return self

    async def leave(self) -> None:
        await asyncio.gather(*(page.close() for page in self.pages))

    def choose(self) -> str:
        assert self.mover
        return legal_move(self.mover.position)

    async def move(self, move: str) -> float:
        """Seconds from sending the move until the last seat has the new position."""
        mover, command = self.mover, uuid4().hex
        assert mover
        version, began = mover.position["version"], time.monotonic()
        await mover.send("move", move=move, version=version, command=command)
        await mover.until(lambda: mover.confirmed == command)
        await self._all_pass(version)
        return max(page.position_at for page in self.pages) - began

    async def next_round(self) -> None:
        version = self.pages[0].position["version"]
        for page in self.pages:
            await page.send("dismiss", round=LATEST_ROUND)
        await self._all_pass(version)

    async def rematch(self) -> None:
        host = self.pages[0]
        await host.send("rematch")
        await host.until(lambda: host.redirect)
        self.path = host.redirect
        await self.leave()
        await self.arrive()
        await host.send("start")
        await self._all_pass(0)

    async def carry_on(self) -> None:
        """Return once somebody is in turn."""
        if self.is_over:
            await self.rematch()
        elif self.mover is None:
            await self.next_round()

    async def _all_pass(self, version: int) -> None:
        for page in self.pages:
            await page.until(lambda page=page: page.position["version"] > version)  # type: ignore[misc]
