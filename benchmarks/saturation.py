"""Moves a second on SQLite when every table moves as soon as it can, against release 1.0.0."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from operator import add
from typing import NamedTuple

from benchmarks.figures import Figure
from benchmarks.support.client import Address
from benchmarks.support.party import Party
from benchmarks.support.release import release_and_today
from benchmarks.support.room import Timing, after, percentile, play_flat_out, room
from benchmarks.support.server import Server

TABLES, SECONDS, TURNS = 40, 40, 8


class Pace(NamedTuple):
    timings: list[Timing]
    seconds: float
    busiest_processor_seconds: float

    @property
    def cost(self) -> float:
        """Milliseconds of the busiest process's processor time for each move."""
        return 1000 * self.busiest_processor_seconds / len(self.timings)

    @property
    def rate(self) -> float:
        return len(self.timings) / self.seconds


def seat_tables() -> list[Address]:
    from benchmarks.support.seating import seat_club

    return seat_club(TABLES)


async def flat_out(servers: Sequence[Server], parties: Sequence[Party], seconds: float) -> Pace:
    began, used = time.monotonic(), {server: server.processor_seconds for server in servers}
    timings = await play_flat_out(parties, after(seconds))
    busiest = max(server.processor_seconds - before for server, before in used.items())
    return Pace(timings, time.monotonic() - began, busiest)


async def in_turns(clubs: dict[Server, list[Address]]) -> list[Pace]:
    """Short turns share out the wandering of the machine's speed."""
    async with AsyncExitStack() as stack:
        rooms = {
            server: await stack.enter_async_context(room(addresses, server.socket_url))
            for server, addresses in clubs.items()
        }
        for server, parties in rooms.items():  # Templates are compiled, and caches filled.
            await flat_out([server], parties, SECONDS / TURNS)
        paces = dict.fromkeys(rooms, Pace([], 0, 0))
        for server in [*rooms] * TURNS:
            turn = await flat_out([server], rooms[server], SECONDS / TURNS)
            paces[server] = Pace(*map(add, paces[server], turn))
    return list(paces.values())


def rate(name: str, pace: Pace) -> Figure:
    timings = pace.timings
    note = f"median {percentile(timings, 50):.0f} ms, p99 {percentile(timings, 99):.0f} ms"
    return Figure(f"at saturation: {name}", pace.rate, "moves/s", note=note)


def run() -> list[Figure]:
    with release_and_today() as (release, today):
        old, new = release.call(seat_tables), today.call(seat_tables)
        with release.server() as old_server, today.server() as new_server:
            then, now = asyncio.run(in_turns({old_server: old, new_server: new}))
    return [
        rate("SQLite, release 1.0.0", then),
        rate("SQLite", now),
        Figure("moves a second ÷ release 1.0.0's", now.rate / then.rate, at_least=1.6),
        Figure(
            "a move's processor time ÷ release 1.0.0's",
            now.cost / then.cost,
            note=f"{now.cost:.1f} and {then.cost:.1f} ms",
        ),
    ]
