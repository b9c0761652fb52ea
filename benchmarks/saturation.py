"""Moves a second on SQLite when every table moves as soon as it can, against release 1.0.0."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import ExitStack
from operator import add
from typing import NamedTuple

from benchmarks.figures import Figure
from benchmarks.support.client import Address
from benchmarks.support.release import release_and_today
from benchmarks.support.room import Timing, after, percentile, play_flat_out, room
from benchmarks.support.server import Server

TABLES, SECONDS = 40, 20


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


async def flat_out(servers: Sequence[Server], addresses: Sequence[Address]) -> Pace:
    async with room(addresses, *(server.socket_url for server in servers)) as parties:
        began, used = time.monotonic(), {server: server.processor_seconds for server in servers}
        timings = await play_flat_out(parties, after(SECONDS))
        busiest = max(server.processor_seconds - before for server, before in used.items())
        return Pace(timings, time.monotonic() - began, busiest)


def saturate(processes: int = 1) -> Pace:
    from benchmarks.support.seating import seat_club

    with ExitStack() as stack:
        servers = [stack.enter_context(Server()) for _ in range(processes)]
        return asyncio.run(flat_out(servers, seat_club(TABLES)))


def together(one: Pace, other: Pace) -> Pace:
    return Pace(*map(add, one, other))


def rate(name: str, pace: Pace) -> Figure:
    timings = pace.timings
    note = f"median {percentile(timings, 50):.0f} ms, p99 {percentile(timings, 99):.0f} ms"
    return Figure(f"at saturation: {name}", pace.rate, "moves/s", note=note)


def run() -> list[Figure]:
    with release_and_today() as (release, today):
        # In this order, a machine that is slowing down or speeding up favours neither.
        first, second, third, last = (
            one.call(saturate) for one in (release, today, today, release)
        )
    then, now = together(first, last), together(second, third)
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
