"""The expert keeps its cards to itself until they end the round, or become too costly to hold.

Cards in its hand still count towards its own best play, while on the table they would count
towards everybody's.
"""

import random

from games.engine.cards import hand_value
from games.engine.moves import DRAW, PASS, Action, Move
from games.engine.view import SeatView

from .budget import Budget
from .eager import commit
from .guarded import guarded_play
from .odds import danger, expected_loss, undercut_risk
from .solver import best_play, least_left

# The expected loss, in points, at which it gives up hiding its cards. That comes sooner when
# its best play leaves a lot, as a win is then far off anyway.
TOLERATED_LOSS = 125
TOLERANCE_PER_POINT_LEFT = 2.5
FAR_FROM_KNOCKING = 40


def expert_move(view: SeatView, rng: random.Random, budget: Budget) -> Move:
    if not view.can_play:
        return DRAW
    left = least_left(view.table, view.hand, view.rules, budget)
    if not left or view.last_turns or should_knock(view, left, rng):
        return commit(view, best_play(view.table, view.hand, view.rules, budget))
    if has_free_draw(view):
        return DRAW  # It may bring a knock, and playing afterwards is still allowed.
    if should_unload(view, left):
        return Move(Action.PLAY, best_play(view.table, view.hand, view.rules, budget))
    return hold_back(view, budget)


def has_free_draw(view: SeatView) -> bool:
    """Whether there is a draw that does not end the turn."""
    return view.can_draw and view.drawn < view.rules.draws - 1


def hold_back(view: SeatView, budget: Budget) -> Move:
    """End the turn, showing as little as the rules allow."""
    if view.forced:
        return Move(Action.PLAY, guarded_play(view, danger(view), budget))
    return DRAW if view.can_draw else PASS


def should_knock(view: SeatView, left: int, rng: random.Random) -> bool:
    return left <= view.rules.knock_limit and undercut_risk(view, left, rng) < 1 / 2


def should_unload(view: SeatView, left: int) -> bool:
    tolerated = TOLERATED_LOSS - TOLERANCE_PER_POINT_LEFT * min(left, FAR_FROM_KNOCKING)
    return left < hand_value(view.hand) and expected_loss(view, left) > tolerated
