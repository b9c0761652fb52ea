"""Seeded deals, picked for how they play out."""

import itertools
import random
from collections.abc import Iterator
from typing import NamedTuple

from games.bots.strategies import choose_move
from games.engine.cards import full_pack
from games.engine.moves import Move, apply
from games.engine.rules import Rules
from games.engine.scoring import outcome_of, score_match
from games.engine.state import Deal, State, deal
from games.engine.view import view_for

ROUNDS_SAMPLED = 100


class Played(NamedTuple):
    deal: Deal
    moves: list[Move]
    final: State

    @property
    def ends_the_match(self) -> bool:
        outcome = outcome_of(self.final)
        assert outcome
        return score_match([outcome], len(self.final.hands), self.final.rules).reached_target


def rounds(rules: Rules, players: int, level: str = "greedy") -> Iterator[Played]:
    """First rounds without end, each played through by computers of one level."""
    for seed in itertools.count():
        pack = list(full_pack(players))
        random.Random(seed).shuffle(pack)
        dealt = deal(pack, players, 0, rules)
        state, moves = dealt.start(rules), []
        while not state.end:
            moves.append(choose_move(level, view_for(state, state.turn), seed))
            state = apply(state, moves[-1])
        yield Played(dealt, moves, state)


def under_way(rules: Rules, players: int) -> Iterator[tuple[Deal, list[Move]]]:
    """Deals with the moves so far. Every moment of a round is as likely as any other."""
    chance = random.Random(0)
    sample = list(itertools.islice(rounds(rules, players), ROUNDS_SAMPLED))
    moments = [(one.deal, one.moves[:made]) for one in sample for made in range(len(one.moves))]
    while True:
        yield chance.choice(moments)
