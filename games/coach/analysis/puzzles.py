"""“Go out from here”: positions that a computer player met, and could not see through.

They come from seeded rounds between two beginners, so no person's match is ever shown, and a
seed gives the same puzzle on every server.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import NamedTuple

from games.bots.eager import hand_after
from games.bots.solver import best_play, least_left
from games.bots.strategies import plain_move
from games.engine.cards import MIN_PLAYERS, Hand, Table, cards_on, full_pack, sort_hand
from games.engine.moves import apply, check_play
from games.engine.plain import plain_plays
from games.engine.rules import Rules
from games.engine.state import State, deal
from games.engine.view import view_for

from .plays import Play, find_play

RULES = Rules()
HAND_SIZES = range(3, 9)
MOST_MELDS = 10


class Grade(NamedTuple):
    melds_changed: range
    cards_moved: range
    most_on_table: int


GRADES = {
    "easy": Grade(range(1, 3), range(1, 3), 18),
    "medium": Grade(range(3, 5), range(3, 6), 28),
    "hard": Grade(range(5, MOST_MELDS + 1), range(6, 16), 38),
}


@dataclass(frozen=True, slots=True)
class Puzzle:
    state: State
    solution: Play
    # No solution changes fewer of the table's melds.
    melds_changed: int


def make_puzzle(grade: str, seed: str) -> Puzzle:
    wanted = GRADES[grade]
    shuffler = random.Random(f"puzzle {grade} {seed}")
    while True:
        for state in _beginners_round(shuffler):
            if len(cards_on(state.table)) > wanted.most_on_table:
                break
            if puzzle := _puzzle_in(state, wanted):
                return puzzle


def _beginners_round(shuffler: random.Random) -> Iterator[State]:
    pack = list(full_pack(MIN_PLAYERS))
    shuffler.shuffle(pack)
    state = deal(pack, MIN_PLAYERS, 0, RULES).start(RULES)
    while not state.end:
        if state.drawn:
            yield state
        state = apply(state, plain_move(view_for(state, state.turn)))


def _puzzle_in(state: State, wanted: Grade) -> Puzzle | None:
    table = state.table
    best = find_play(table, state.hands[state.turn], RULES)
    if not best or len(best.moved) < wanted.cards_moved.start or len(table) > MOST_MELDS:
        return None
    # The cards that cannot be played are set aside, so that the best play goes out.
    hand = best.laid
    if len(hand) not in HAND_SIZES or goes_out_plainly(table, hand):
        return None
    solution = tidiest_way_out(table, hand, most=wanted.melds_changed[-1])
    if solution is None or len(solution.moved) not in wanted.cards_moved:
        return None
    changed = len(solution.old_melds)
    if changed not in wanted.melds_changed:
        return None
    return Puzzle(replace(state, hands=(hand, ()), turn=0), solution, changed)


def goes_out_plainly(table: Table, hand: Hand) -> bool:
    """Whether new melds and lay-offs alone can empty the hand."""

    @cache
    def empties(table: Table, hand: Hand) -> bool:
        return not hand or any(
            empties(tuple(sorted(play.table)), sort_hand(hand_after(table, hand, play.table)))
            for play in plain_plays(table, hand)
        )

    return empties(table, hand)


def tidiest_way_out(table: Table, hand: Hand, most: int) -> Play | None:
    """The way out that changes the fewest melds, if `most` are enough. For one pack only."""
    lying = cards_on(table)
    # The real card frees the joker even from a meld that is left out of the search.
    is_freed = any(card.joker and card.face in lying for card in lying)
    rules = replace(RULES, jokers="free") if is_freed else RULES
    for size in range(most + 1):
        plays = []
        for chosen in combinations(table, size):
            if least_left(chosen, hand, rules) == 0 and (melds := best_play(chosen, hand, rules)):
                after = (*(meld for meld in table if meld not in chosen), *melds)
                check_play(table, hand, after, RULES)
                plays.append(Play.between(table, hand, after))
        if plays:
            return min(plays, key=lambda play: len(play.moved))
    return None
