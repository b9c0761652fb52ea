"""Moves a second when every table moves as soon as it can, on each set-up."""

import asyncio
import multiprocessing
import os
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack

import django

from benchmarks.figures import Figure
from benchmarks.support.client import Address
from benchmarks.support.room import after, percentile, play_flat_out, room
from benchmarks.support.server import EMBEDDED, Server
from tests.support import services

TABLES, SECONDS = 40, 10


async def flat_out(name: str, servers: Sequence[Server], addresses: Sequence[Address]) -> Figure:
    async with room(addresses, *(server.socket_url for server in servers)) as parties:
        began = time.monotonic()
        timings = await play_flat_out(parties, after(SECONDS))
        rate = len(timings) / (time.monotonic() - began)
    note = f"median {percentile(timings, 50):.0f} ms, p99 {percentile(timings, 99):.0f} ms"
    return Figure(f"at saturation: {name}", rate, "moves/s", note=note)


def saturate(name: str, processes: int, environment: dict[str, str]) -> Figure:
    os.environ.update(environment)
    django.setup()
    from benchmarks.support.seating import seat_club

    with ExitStack() as stack:
        servers = [stack.enter_context(Server()) for _ in range(processes)]
        return asyncio.run(flat_out(name, servers, seat_club(TABLES)))


def apart(name: str, processes: int, environment: dict[str, str]) -> Figure:
    """Django reads its settings once, so each set-up needs a process of its own."""
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as process:
        return process.submit(saturate, name, processes, environment).result()


def run() -> list[Figure]:
    figures = [apart("SQLite, one process", 1, EMBEDDED)]
    if not services.are_installed():
        print("PostgreSQL or Redis is not installed: that set-up is left out.", file=sys.stderr)
        return figures
    for name, processes in (("one process", 1), ("two processes", 2)):
        with services.PostgreSQL(durable=True) as postgresql, services.Redis() as redis:
            shared = {"DATABASE_URL": postgresql.url, "REDIS_URL": redis.url}
            figures.append(apart(f"PostgreSQL and Redis, {name}", processes, shared))
    return figures
