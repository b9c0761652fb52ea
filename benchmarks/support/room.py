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


class Timing(NamedTuple):
    """When a move was made, by `time.monotonic`, and the seconds until the last seat had it."""

    at: float
    seconds: float


@asynccontextmanager
async def room(
    addresses: Sequence[Address], *socket_urls: str, at_once: int = 5
) -> AsyncIterator[list[Party]]:
    """Every seat opens its page, `at_once` tables at a time, and then sends its heartbeat."""
    allow_many_sockets()
    parties = [Party(address, *socket_urls) for address in addresses]
    for first in range(0, len(parties), at_once):
        await asyncio.gather(*(party.arrive() for party in parties[first : first + at_once]))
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
        await party.carry_on()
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


def allow_many_sockets() -> None:
    """In this process and in those that it starts."""
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))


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
