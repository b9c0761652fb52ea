"""The benchmarks' players must keep understanding what the server sends."""

import asyncio
from itertools import islice
from types import SimpleNamespace

import pytest

from benchmarks.support.deals import rounds
from benchmarks.support.room import Timing, percentile, play, play_flat_out, room
from benchmarks.support.seating import seat_table
from games.engine.rules import Rules
from games.models import Match, Move, Round

RULES = Rules(hand_size=5, knock_limit=25, target=25)


def test_tables_play_on_through_a_result_and_a_rematch(server):
    long_enough = [one for one in islice(rounds(RULES, 2), 40) if one.moves[2:]]
    games = [
        next(one for one in long_enough if one.ends_the_match is ends) for ends in (True, False)
    ]
    addresses = [seat_table(2, rules=RULES, deal=one.deal, moves=one.moves[:-1]) for one in games]

    async def one_move_each():
        async with room(addresses, server.socket_url) as parties:
            answers = iter([False, False, True, True])
            return await play_flat_out(parties, lambda: next(answers))

    assert len(asyncio.run(one_move_each())) == 2
    assert sorted(Match.objects.values_list("status", flat=True)) == [
        "finished",
        "playing",
        "playing",
    ]
    assert Round.objects.filter(end="").count() == 2
    assert Move.objects.count() == sum(len(one.moves) for one in games)


class StallsOnce:
    """Time passes on its own clock only while it stalls."""

    stall, now = 0.3, 0

    def choose(self):
        return "draw"

    async def carry_on(self):
        pass

    async def move(self, move):
        stall, self.stall = self.stall, 0
        await asyncio.sleep(stall)
        self.now += stall
        return stall


async def test_a_stall_counts_against_every_move_that_it_holds_up(monkeypatch):
    party, answers = StallsOnce(), iter([False] * 4 + [True])
    monkeypatch.setattr(
        "benchmarks.support.room.time", SimpleNamespace(monotonic=lambda: party.now)
    )
    timings = await play([party], rate=100, stop=lambda: next(answers))
    assert [timing.seconds for timing in timings] == pytest.approx([0.3, 0.28, 0.27, 0.26])


def test_percentiles_are_in_milliseconds():
    timings = [Timing(0, seconds) for seconds in range(200, 0, -1)]
    assert [percentile(timings, rank) for rank in (50, 99, 100)] == [101_000, 199_000, 200_000]
