"""The server's time for a move on a crowded table, against a bare echo to as many sockets."""

import asyncio
import itertools
import json
import os
from collections.abc import Sequence
from statistics import median

import django
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.figures import Figure
from benchmarks.support.bare import BareServer
from benchmarks.support.client import Address
from benchmarks.support.deals import Played, rounds
from benchmarks.support.party import Party
from benchmarks.support.server import EMBEDDED
from benchmarks.support.stopwatch import TimedServer
from games.engine.cards import cards_on
from games.engine.moves import Move, apply
from games.engine.notation import format_move
from games.engine.rules import Rules

SEATS, CROWDED, ROUNDS = 4, 80, 16
RULES = Rules(hand_size=15, knock_limit=0)


def crowded_moves(played: Played) -> list[bool]:
    """For each move of the round, whether the table held enough cards when it was made."""
    states = itertools.accumulate(played.moves[:-1], apply, initial=played.deal.start(RULES))
    return [len(cards_on(state.table)) >= CROWDED for state in states]


async def echo(sockets: Sequence[ClientConnection], move: str) -> None:
    await sockets[0].send(json.dumps({"action": "move", "move": move}))
    for socket in sockets:
        await socket.recv()


async def play(
    server: TimedServer, bare: BareServer, games: Sequence[tuple[Address, Played]]
) -> None:
    """Each move goes to both servers in turn, so that the machine's mood affects both alike."""
    echoing = [await connect(f"{bare.socket_url}/table", proxy=None) for _ in range(SEATS)]
    for address, played in games:
        party = await Party(address, server.socket_url).arrive()
        for move in map(format_move, played.moves):
            await party.move(move)
            await echo(echoing, move)
        await party.leave()
    await asyncio.gather(*(socket.close() for socket in echoing))


def run() -> list[Figure]:
    os.environ.update(EMBEDDED)
    django.setup()
    from benchmarks.support.seating import seat_table

    long = (one for one in rounds(RULES, SEATS, "casual") if sum(crowded_moves(one)) >= 20)
    chosen = list(itertools.islice(long, ROUNDS))
    moves = [move for one in chosen for move in one.moves]
    with TimedServer() as server, BareServer() as bare:
        games = [(seat_table(SEATS, rules=RULES, deal=one.deal), one) for one in chosen]
        asyncio.run(play(server, bare, games))
        ours, theirs = server.milliseconds(len(moves)), bare.milliseconds(len(moves))
    crowded = [is_crowded for one in chosen for is_crowded in crowded_moves(one)]
    timed = list(itertools.compress(zip(moves, ours, theirs, strict=True), crowded))
    return [
        figure("a move", timed),
        figure("a move that lays cards", [row for row in timed if row[0].table]),
    ]


def figure(name: str, timed: Sequence[tuple[Move, float, float]]) -> Figure:
    ours, bare = median(row[1] for row in timed), median(row[2] for row in timed)
    note = f"{ours:.2f} and {bare:.2f} ms, {len(timed)} moves"
    return Figure(f"server time for {name} ÷ a bare echo", ours / bare, at_most=8, note=note)
