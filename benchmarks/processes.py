"""Moves a second on PostgreSQL and Redis, and what more processes add."""

import asyncio
import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack

import django

from benchmarks.figures import Figure
from benchmarks.saturation import Pace, flat_out, rate, seat_tables
from benchmarks.support.client import Address
from benchmarks.support.room import room
from benchmarks.support.server import Server
from tests.support import services

SECONDS = 20


async def play(servers: list[Server], addresses: list[Address]) -> Pace:
    async with room(addresses, *(server.socket_url for server in servers)) as parties:
        return await flat_out(servers, parties, SECONDS)


def saturate(processes: int, environment: dict[str, str]) -> Pace:
    os.environ.update(environment)
    django.setup()
    with ExitStack() as stack:
        servers = [stack.enter_context(Server()) for _ in range(processes)]
        return asyncio.run(play(servers, seat_tables()))


def shared(processes: int) -> Pace:
    """Django reads its settings once, so each set-up needs a process of its own."""
    with (
        services.PostgreSQL(durable=True) as postgresql,
        services.Redis() as redis,
        ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as apart,
    ):
        environment = {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url}
        return apart.submit(saturate, processes, environment).result()


def relief(name: str, several: Pace, one: Pace) -> Figure:
    """What more processes would carry with a core each, which a small machine cannot give them."""
    return Figure(
        f"a move's processor time in one process ÷ in the busiest of {name}",
        one.cost / several.cost,
        note=f"{one.cost:.1f} and {several.cost:.1f} ms",
    )


def run() -> list[Figure]:
    if not services.are_installed():
        print("PostgreSQL or Redis is not installed: that set-up is left out.", file=sys.stderr)
        return []
    one, two, four = map(shared, (1, 2, 4))
    return [
        rate("PostgreSQL and Redis, one process", one),
        rate("PostgreSQL and Redis, two processes", two),
        relief("two", two, one),
        relief("four", four, one),
    ]
