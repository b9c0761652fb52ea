"""The expert keeps its cards to itself until they end the round."""

import random

from games.engine.moves import DRAW, Action, Move
from games.engine.plain import plain_plays
from games.engine.view import SeatView

from .budget import Budget
from .eager import commit
from .solver import best_play, least_left


def expert_move(view: SeatView, rng: random.Random, budget: Budget) -> Move:
    if not view.can_play:
        return DRAW
    left = least_left(view.table, view.hand, view.rules, budget)
    shortest = min(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)
    if left <= view.rules.knock_limit or not view.stock_size or shortest <= 2:
        return commit(view, best_play(view.table, view.hand, view.rules, budget))
    if view.can_draw:
        return DRAW
    return Move(Action.PLAY, next(plain_plays(view.table, view.hand)).table)
