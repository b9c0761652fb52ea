"""Moves a second when every table moves as soon as it can, and what more processes add."""

import asyncio
import multiprocessing
import os
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from typing import NamedTuple

import django

from benchmarks.figures import Figure
from benchmarks.support.client import Address
from benchmarks.support.room import Timing, after, percentile, play_flat_out, room
from benchmarks.support.server import EMBEDDED, Server
from tests.support import services

TABLES, SECONDS = 40, 20


class Pace(NamedTuple):
    timings: list[Timing]
    seconds: float
    busiest_processor_seconds: float

    @property
    def cost(self) -> float:
        """Milliseconds of the busiest process's processor time for each move."""
        return 1000 * self.busiest_processor_seconds / len(self.timings)


async def flat_out(servers: Sequence[Server], addresses: Sequence[Address]) -> Pace:
    async with room(addresses, *(server.socket_url for server in servers)) as parties:
        began, used = time.monotonic(), {server: server.processor_seconds for server in servers}
        timings = await play_flat_out(parties, after(SECONDS))
        busiest = max(server.processor_seconds - before for server, before in used.items())
        return Pace(timings, time.monotonic() - began, busiest)


def saturate(processes: int, environment: dict[str, str]) -> Pace:
    os.environ.update(environment)
    django.setup()
    from benchmarks.support.seating import seat_club

    with ExitStack() as stack:
        servers = [stack.enter_context(Server()) for _ in range(processes)]
        return asyncio.run(flat_out(servers, seat_club(TABLES)))


def apart(processes: int, environment: dict[str, str]) -> Pace:
    """Django reads its settings once, so each set-up needs a process of its own."""
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as process:
        return process.submit(saturate, processes, environment).result()


def shared(processes: int) -> Pace:
    with services.PostgreSQL(durable=True) as postgresql, services.Redis() as redis:
        return apart(processes, {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url})


def rate(name: str, pace: Pace) -> Figure:
    timings = pace.timings
    note = f"median {percentile(timings, 50):.0f} ms, p99 {percentile(timings, 99):.0f} ms"
    return Figure(f"at saturation: {name}", len(timings) / pace.seconds, "moves/s", note=note)


def relief(name: str, several: Pace, one: Pace) -> Figure:
    """What more processes would carry with a core each, which a small machine cannot give them."""
    return Figure(
        f"a move's processor time in one process ÷ in the busiest of {name}",
        one.cost / several.cost,
        note=f"{one.cost:.1f} and {several.cost:.1f} ms",
    )


def run() -> list[Figure]:
    embedded = rate("SQLite, one process", apart(1, EMBEDDED))
    if not services.are_installed():
        print("PostgreSQL or Redis is not installed: that set-up is left out.", file=sys.stderr)
        return [embedded]
    one, two, four = map(shared, (1, 2, 4))
    return [
        embedded,
        rate("PostgreSQL and Redis, one process", one),
        rate("PostgreSQL and Redis, two processes", two),
        relief("two", two, one),
        relief("four", four, one),
    ]
