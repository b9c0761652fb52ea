"""A server's memory at rest, and as more and more matches end on it."""

import asyncio
import itertools
import os
from collections.abc import Sequence

import django

from benchmarks.figures import Figure
from benchmarks.support.client import Address, Trouble
from benchmarks.support.deals import Played, rounds
from benchmarks.support.party import Party
from benchmarks.support.server import EMBEDDED, Server
from games.engine.notation import format_move
from games.engine.rules import Rules

PLAYERS, BATCH, BATCHES, AT_ONCE = 2, 100, 10, 4
# Short matches, for a thousand to fit in a minute or two.
RULES, MOST_MOVES = Rules(hand_size=5, knock_limit=25, target=25), 6


async def play_out(server: Server, matches: Sequence[tuple[Address, Played]]) -> None:
    waiting = iter(matches)

    async def one_after_another() -> None:
        for address, played in waiting:
            party = await Party(address, server.socket_url).arrive()
            for move in played.moves:
                await party.move(format_move(move))
            if not party.is_over:
                raise Trouble("A match went on after its last move.")
            await party.leave()

    await asyncio.gather(*(one_after_another() for _ in range(AT_ONCE)))


def run() -> list[Figure]:
    os.environ.update(EMBEDDED)
    django.setup()
    from benchmarks.support.seating import seat_table, wait_until_empty

    short = (
        one for one in rounds(RULES, PLAYERS) if len(one.moves) <= MOST_MOVES and one.ends_the_match
    )
    with Server() as server:
        at_rest, readings = server.megabytes, []
        for _ in range(BATCHES):
            batch = itertools.islice(short, BATCH)
            matches = [(seat_table(PLAYERS, rules=RULES, deal=one.deal), one) for one in batch]
            asyncio.run(play_out(server, matches))
            wait_until_empty()
            readings.append(server.megabytes)
    first, *_, last = readings
    return [
        Figure("memory at rest", at_rest, "MB", note="before a computer's first move"),
        Figure(
            "memory after 1,000 finished matches ÷ after 100",
            last / first,
            at_most=1.2,
            note=f"{last:.0f} and {first:.0f} MB",
        ),
    ]
