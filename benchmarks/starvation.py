"""Far more play than a server can carry. Its tables must slow down, and none may break."""

import asyncio
import os
import time
from collections.abc import Sequence

import django

from benchmarks.figures import Figure
from benchmarks.support.client import Address, Trouble
from benchmarks.support.party import ENDLESS, Party
from benchmarks.support.room import Timing, after, percentile, play_flat_out, room
from benchmarks.support.server import EMBEDDED, Server

TABLES, RETURNING = 100, 20
SHARE, SECONDS = 0.1, 60


async def keep_playing(party: Party, seconds: float, *, returns: bool) -> list[Timing] | None:
    """Its moves, or None if a page failed. A table that `returns` first loses its sockets."""
    stop = after(seconds)
    try:
        if returns:
            await party.leave()
            await party.arrive()
            # It has come back to play, however long that took.
            await party.move(party.choose())
            await party.carry_on()
        timings = await play_flat_out([party], stop)
    except (Trouble, TimeoutError):
        return None
    is_sound = all(page.is_open and not page.failures for page in party.pages)
    return timings if is_sound else None


async def measure(server: Server, addresses: Sequence[Address]) -> list[Figure]:
    async with room(addresses, server.socket_url) as parties:
        began = time.monotonic()
        with server.starved(SHARE):
            tables = await asyncio.gather(
                *(
                    keep_playing(party, SECONDS, returns=number < RETURNING)
                    for number, party in enumerate(parties)
                )
            )
        seconds = time.monotonic() - began
    timings = [timing for table in tables for timing in table or ()]
    broken = Figure(
        f"tables that fail, of {TABLES} in fast play on a tenth of the processor",
        tables.count(None),
        "",
        at_most=0,
        note=f"{RETURNING} of them lost their sockets; {len(timings)} moves in {seconds:.0f} s",
    )
    if not timings:
        return [broken]
    longest, median = (percentile(timings, rank) / 1000 for rank in (100, 50))
    note = f"median {median:.0f} s"
    return [broken, Figure("longest wait for a move there", longest, "s", note=note)]


def run() -> list[Figure]:
    os.environ.update(EMBEDDED)
    django.setup()
    from benchmarks.support.seating import seat_club

    with Server() as server:
        return asyncio.run(measure(server, seat_club(TABLES, ENDLESS)))
