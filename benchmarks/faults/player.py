"""A person on a bad connection, whose page behaves as the real one does."""

import asyncio
from contextlib import suppress
from random import Random

from websockets.exceptions import WebSocketException

from benchmarks.faults.evidence import Evidence, RecordingPage, Sent
from benchmarks.faults.havoc import Havoc
from benchmarks.support.client import Address, Trouble, legal_move

# A browser's heartbeat is slower, which only makes it wait longer for what it missed.
HEARTBEAT_SECONDS = 2
RETRY_SECONDS = 0.5
# A socket may send ten messages a second.
THINKING_SECONDS = 0.11
LONGEST_STALL = 5
# The chance of each, for every move.
CUT, ABANDON, STALL, REPEAT, REPEAT_OLD = 0.02, 0.005, 0.01, 0.05, 0.03


class Player:
    def __init__(self, address: Address, seat: int, havoc: Havoc, random: Random) -> None:
        self.address, self.seat, self.havoc, self.random = address, seat, havoc, random
        self.counts = havoc.report.counts
        self.evidence = Evidence()
        self.moved_on = -1

    async def play(self) -> None:
        """Return once the page shows that the match is over."""
        while True:
            page = RecordingPage(self.address.cookies[self.seat], self.evidence)
            try:
                with suppress(OSError, WebSocketException, Trouble):
                    await self._visit(page)
            finally:
                if page.is_open:
                    page.socket.transport.abort()
            self.counts["sockets given up as silent"] += page.gave_up
            if page.stage == "over" and not self.evidence.unanswered:
                return
            await asyncio.sleep(self.random.uniform(0, RETRY_SECONDS))

    async def _visit(self, page: RecordingPage) -> None:
        if not (servers := list(self.havoc.rig.servers)):
            return
        await page.open(self.random.choice(servers).socket_url, self.address.path)
        while page.is_open and page.stage != "over":
            position = page.position
            if position["myTurn"] and position["version"] > self.moved_on:
                await self._move(page)
                continue
            if page.is_between_rounds:
                await page.send("dismiss", round=int(position["key"].split(":")[1]))
            elif page.signs[self.seat] == "stand-in":
                await page.send("acknowledge")
            await self._wait_for_news(page, position["version"])

    async def _wait_for_news(self, page: RecordingPage, version: int) -> None:
        try:
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                await page.until(lambda: page.position["version"] > version or page.stage == "over")
        except TimeoutError:
            frames = page.frames
            await page.beat()
            await page.until(lambda: page.frames > frames)

    async def _move(self, page: RecordingPage) -> None:
        position, earlier = page.position, list(self.evidence.sent.values())
        await asyncio.sleep(THINKING_SECONDS)
        await self.havoc.before_a_move()
        self.moved_on = position["version"]
        sent = Sent(f"{self.seat}-{self.moved_on}", self.moved_on, legal_move(position))
        self.evidence.sent[sent.command] = sent
        await page.send_move(sent)
        if self._happens(REPEAT, "messages repeated"):
            await page.send_move(sent)
        if earlier and self._happens(REPEAT_OLD, "messages repeated"):
            await page.send_move(self.random.choice(earlier))
        await self._spoil_connection(page)

    async def _spoil_connection(self, page: RecordingPage) -> None:
        transport, stall = page.socket.transport, self.random.uniform(0, LONGEST_STALL)
        if self._happens(CUT, "sockets cut"):
            transport.abort()
        elif self._happens(ABANDON, "sockets stalled"):
            # As when a phone changes networks: the server still believes in the old socket.
            transport.pause_reading()
            asyncio.get_running_loop().call_later(stall, transport.abort)
            page.is_open = False
        elif self._happens(STALL, "sockets stalled"):
            transport.pause_reading()
            await asyncio.sleep(stall)
            transport.resume_reading()

    def _happens(self, chance: float, name: str) -> bool:
        happens = self.random.random() < chance
        self.counts[name] += happens
        return happens
