"""The computer players. Each sees only its seat's view, and always makes a legal move."""

import random

from games.engine.moves import Move
from games.engine.view import SeatView

from .budget import Budget, OutOfBudget
from .eager import best_rearrangement, eager_move, plain_plays_only, short_rearrangements
from .expert import expert_move
from .ladder import LADDER, ladder_move

LEVELS = ("beginner", "casual", "greedy", "expert")
ALL_LEVELS = (*LEVELS, *LADDER)
STEPS_PER_MOVE = 30_000  # Half a second to a second of CPU time.

_FINDERS = {
    "beginner": plain_plays_only,
    "casual": short_rearrangements,
    "greedy": best_rearrangement,
}


def choose_move(level: str, view: SeatView, seed: int, steps: int = STEPS_PER_MOVE) -> Move:
    """The move of the seat in turn. The same arguments always give the same move."""
    budget = Budget(steps)
    try:
        if level == "expert":
            return expert_move(view, random.Random(seed), budget)
        if level in LADDER:
            talent = LADDER[level]
            return ladder_move(view, talent, random.Random(seed), Budget(steps * talent.stamina))
        return eager_move(view, _FINDERS[level], budget)
    except OutOfBudget:
        return plain_move(view)


def plain_move(view: SeatView) -> Move:
    """A legal move that needs no search."""
    return eager_move(view, plain_plays_only, Budget())
