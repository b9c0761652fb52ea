"""A thousand tables on one server: the wait for a move, and the memory for a socket."""

import asyncio
import os
import time
from collections.abc import Sequence
from contextlib import AsyncExitStack
from itertools import islice

import django
from websockets.asyncio.client import connect

from benchmarks.figures import Figure
from benchmarks.support.background import tables_playing
from benchmarks.support.bare import BareServer
from benchmarks.support.client import Address
from benchmarks.support.party import ENDLESS
from benchmarks.support.room import Timing, after, allow_many_sockets, percentile, play, room
from benchmarks.support.server import EMBEDDED, Server

SEATS, FEW, RUSHING, MANY = 4, 10, 250, 1000
RATE, SECONDS = 50, 12
# Enough for every table to move.
SECONDS_FOR_MANY = 24
ADDED_SOCKETS = SEATS * (MANY - FEW)


async def few_tables(server: Server, addresses: Sequence[Address]) -> list[Timing]:
    async with room(addresses, server.socket_url) as parties:
        return await play(parties, RATE, after(SECONDS))


async def many_tables(
    server: Server, addresses: Sequence[Address], running: Sequence[Address]
) -> tuple[list[Timing], float, Figure]:
    """Their moves, the memory that they add, and how the running tables fared in their rush."""
    rushing, others = addresses[:RUSHING], addresses[RUSHING:]
    async with AsyncExitStack() as stack:
        with tables_playing(server.socket_url, running, RATE / 5) as during_the_rush:
            before, began = server.megabytes, time.monotonic()
            parties = await stack.enter_async_context(
                room(rushing, server.socket_url, at_once=RUSHING)
            )
            rush = time.monotonic() - began
        rest = await stack.enter_async_context(room(others, server.socket_url))
        timings = await play([*parties, *rest], RATE, after(SECONDS_FOR_MANY))
        added = server.megabytes - before
    name = f"p99 at running tables while {SEATS * RUSHING:,} sockets arrive at once"
    note = f"all in after {rush:.0f} s; {len(during_the_rush)} moves, none failed"
    return timings, added, Figure(name, percentile(during_the_rush, 99), "ms", note=note)


async def bare_megabytes(bare: BareServer) -> float:
    """What as many sockets add to the bare server, in groups of four that each echo a message."""
    sockets, before = [], 0.0
    for table in range(MANY):
        if table == FEW:
            before = bare.megabytes
        address = f"{bare.socket_url}/table{table}"
        group = [await connect(address, proxy=None, ping_interval=None) for _ in range(SEATS)]
        await group[0].send("draw")
        for socket in group:
            await socket.recv()
        sockets += group
    return bare.megabytes - before


def run() -> list[Figure]:
    os.environ.update(EMBEDDED)
    django.setup()
    from benchmarks.support.seating import seat_club, wait_until_empty

    allow_many_sockets()
    with Server() as server:
        # Only the few would play long enough for a rematch, whose cost would flatter the ratio.
        club = iter(seat_club(MANY + 3 * FEW, ENDLESS))
        first, running, last = (list(islice(club, FEW)) for _ in range(3))
        few = asyncio.run(few_tables(server, first))
        many, ours, rush = asyncio.run(many_tables(server, list(club), running))
        wait_until_empty()
        few += asyncio.run(few_tables(server, last))
    with BareServer() as bare:
        theirs = asyncio.run(bare_megabytes(bare))
    return [
        _wait("p99", 99, many, few, at_most=5),
        _wait("median", 50, many, few),
        Figure(
            "memory for a playing socket ÷ a bare one",
            ours / theirs,
            at_most=4,
            note=f"{1000 * ours / ADDED_SOCKETS:.0f} and {1000 * theirs / ADDED_SOCKETS:.0f} kB",
        ),
        rush,
    ]


def _wait(
    name: str, rank: int, many: list[Timing], few: list[Timing], at_most: float | None = None
) -> Figure:
    more, less = percentile(many, rank), percentile(few, rank)
    return Figure(
        f"{name} from a move to the last seat, 4,000 sockets ÷ 40",
        more / less,
        at_most=at_most,
        note=f"{more:.1f} and {less:.1f} ms",
    )
