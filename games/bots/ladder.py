"""Ten opponents, from the beginner to the expert. They learn to see plays, then to hold them."""

import random
from dataclasses import replace
from typing import NamedTuple

from games.engine.cards import Hand, Table, hand_value
from games.engine.changes import what_changed
from games.engine.moves import DRAW, Action, Move
from games.engine.notation import format_cards
from games.engine.view import SeatView

from .budget import Budget
from .eager import commit, hand_after, meld_by_meld, plain_plays_only
from .expert import has_free_draw, hold_back, should_knock, should_unload
from .solver import best_play


class Talent(NamedTuple):
    # The chance of seeing a play is this, raised to the number of table cards that it moves.
    sight: float
    # The share of its turns in which it keeps a play back, where the expert would.
    patience: float = 0
    # Its share of the expert's thinking. A search that long can outlast the pause before a move.
    stamina: float = 0.5


LADDER = {
    "level1": Talent(sight=0),
    "level2": Talent(sight=0.055),
    "level3": Talent(sight=0.29),
    "level4": Talent(sight=0.52),
    "level5": Talent(sight=0.74),
    "level6": Talent(sight=0.82, patience=0.3),
    "level7": Talent(sight=0.88, patience=0.58),
    "level8": Talent(sight=0.93, patience=0.78),
    "level9": Talent(sight=0.97, patience=0.91),
    "level10": Talent(sight=1, patience=1, stamina=1),
}


def ladder_move(view: SeatView, talent: Talent, rng: random.Random, budget: Budget) -> Move:
    if not view.can_play:
        return DRAW
    table = _seen_play(view, talent.sight, budget)
    left = hand_value(hand_after(view.table, view.hand, table or view.table))
    if not talent.patience or not left or view.last_turns or should_knock(view, left, rng):
        return commit(view, table)
    if has_free_draw(view):
        return DRAW
    if table and (rng.random() > talent.patience or should_unload(view, left)):
        return Move(Action.PLAY, table)
    return hold_back(view, budget)


def _seen_play(view: SeatView, sight: float, budget: Budget) -> Table | None:
    """The best play, if it is seen. Else what is seen meld by meld, and every plain play."""

    def seen(table: Table, hand: Hand) -> Table | None:
        after = best_play(table, hand, view.rules, budget)
        return after if after and _is_noticed(table, after, sight) else None

    if not sight:
        return plain_plays_only(view, budget)
    if best := seen(view.table, view.hand):
        return best
    table = meld_by_meld(view, seen)
    if table:
        view = replace(view, table=table, hand=hand_after(view.table, view.hand, table))
    return plain_plays_only(view, budget) or table


def _is_noticed(before: Table, after: Table, sight: float) -> bool:
    added, moved = what_changed(before, after)
    # The play itself is the seed: like a person, it does not spot a play by looking twice.
    return random.Random(format_cards((*added, *moved))).random() < sight ** len(moved)
