"""Many tables at once, moving at a set rate or as fast as they can."""

import asyncio
import gc
import itertools
import resource
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from typing import NamedTuple

from benchmarks.support.client import HEARTBEAT_SECONDS, Address
from benchmarks.support.party import Party

ARRIVING_AT_ONCE = 8


class Timing(NamedTuple):
    """When a move was made, by `time.monotonic`, and the seconds until the last seat had it."""

    at: float
    seconds: float


@asynccontextmanager
async def room(addresses: Sequence[Address], *socket_urls: str) -> AsyncIterator[list[Party]]:
    """Every seat has its page open, and sends a browser's heartbeat."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    parties = [Party(address, *socket_urls) for address in addresses]
    for start in range(0, len(parties), ARRIVING_AT_ONCE):
        await asyncio.gather(*(one.arrive() for one in parties[start : start + ARRIVING_AT_ONCE]))
    # The players' own garbage collector must not pass for a slow server.
    gc.freeze()
    beating = asyncio.create_task(_beat(parties))
    try:
        yield parties
    finally:
        beating.cancel()
        for party in parties:
            for page in party.pages:
                page.socket.transport.abort()


async def play(parties: Sequence[Party], rate: float, stop: Callable[[], bool]) -> list[Timing]:
    """`rate` moves a second, table after table.

    A move that finds every table still waiting is timed from when it was due, so that a stall
    counts against all the moves that it held up.
    """
    ready: asyncio.Queue[tuple[Party, str]] = asyncio.Queue()
    timings = []

    async def make(party: Party, move: str, late: float) -> None:
        at = time.monotonic()
        timings.append(Timing(at - late, late + await party.move(move)))
        await party.carry_on()
        ready.put_nowait((party, party.choose()))

    for party in parties:
        ready.put_nowait((party, party.choose()))
    due = time.monotonic()
    held_up = False
    async with asyncio.TaskGroup() as moves:
        while not stop():
            due += 1 / rate
            held_up = held_up and due < time.monotonic()
            await asyncio.sleep(due - time.monotonic())
            held_up = held_up or ready.empty()
            party, move = await ready.get()
            moves.create_task(make(party, move, time.monotonic() - due if held_up else 0))
    return timings


async def play_flat_out(parties: Sequence[Party], stop: Callable[[], bool]) -> list[Timing]:
    """Each table moves as soon as it has seen its last move."""
    timings = []

    async def keep_moving(party: Party) -> None:
        while not stop():
            move = party.choose()
            timings.append(Timing(time.monotonic(), await party.move(move)))
            await party.carry_on()

    await asyncio.gather(*map(keep_moving, parties))
    return timings


def after(seconds: float) -> Callable[[], bool]:
    end = time.monotonic() + seconds
    return lambda: time.monotonic() >= end


def percentile(timings: Sequence[Timing], rank: float) -> float:
    """In milliseconds."""
    ordered = sorted(timing.seconds for timing in timings)
    return 1000 * ordered[min(int(len(ordered) * rank / 100), len(ordered) - 1)]


async def _beat(parties: Sequence[Party]) -> None:
    pages = [page for party in parties for page in party.pages]
    due = time.monotonic()
    for page in itertools.cycle(pages):
        due += HEARTBEAT_SECONDS / len(pages)
        await asyncio.sleep(due - time.monotonic())
        await page.beat()
