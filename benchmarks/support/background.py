"""Tables that play in another process, while a benchmark loads the server in its own way."""

import asyncio
import multiprocessing
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from multiprocessing.connection import Connection

from benchmarks.support.client import Address
from benchmarks.support.room import Timing, play, room


@contextmanager
def tables_playing(
    socket_url: str, addresses: Sequence[Address], rate: float = 50
) -> Iterator[list[Timing]]:
    """They play while the block runs. The list is filled when it ends."""
    spawn = multiprocessing.get_context("spawn")
    here, there = spawn.Pipe()
    players = spawn.Process(target=_play, args=(there, socket_url, addresses, rate), daemon=True)
    players.start()
    there.close()
    timings: list[Timing] = []
    try:
        here.recv()
        yield timings
        here.send("stop")
        timings += here.recv()
    finally:
        players.kill()
        players.join()


def between(timings: Sequence[Timing], began: float, ended: float) -> list[Timing]:
    return [timing for timing in timings if began <= timing.at < ended]


def _play(pipe: Connection, socket_url: str, addresses: Sequence[Address], rate: float) -> None:
    async def until_told() -> None:
        async with room(addresses, socket_url) as parties:
            pipe.send("seated")
            pipe.send(await play(parties, rate, stop=pipe.poll))

    asyncio.run(until_told())
