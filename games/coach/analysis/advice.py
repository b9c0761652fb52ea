"""What a strong player would do in a seat, and why. The strong player is the expert."""

import random
from collections import Counter
from dataclasses import dataclass
from enum import Enum, auto

from games.bots.budget import Budget
from games.bots.eager import commit
from games.bots.expert import expert_move, has_free_draw, should_unload
from games.engine.cards import Hand, sort_hand
from games.engine.moves import Action, Move
from games.engine.view import SeatView

from .plays import MOST_STEPS, Play, find_play


class Reason(Enum):
    GO_OUT = auto()
    KNOCK = auto()
    NOTHING_FITS = auto()
    LAST_TURN = auto()
    FREE_DRAW = auto()
    UNLOAD = auto()
    HOLD_ALL = auto()
    HOLD_SOME = auto()
    FORCED = auto()


@dataclass(frozen=True, slots=True)
class Advice:
    move: Move
    reason: Reason
    # What `move` lays, and the play that would leave the least in hand.
    play: Play | None
    largest: Play | None
    # A knock is allowed, but likely to be undercut.
    shuns_knock: bool

    @property
    def held_back(self) -> Hand:
        """The cards that the largest play would lay, and the advice keeps."""
        if not self.largest or (self.play and self.play.value_left == self.largest.value_left):
            return ()
        laid = Counter(self.play.laid if self.play else ())
        return sort_hand((Counter(self.largest.laid) - laid).elements())


def advise(view: SeatView) -> Advice:
    """For a seat that may play. A view always gets the same advice. Raises `OutOfBudget`."""
    largest = find_play(view.table, view.hand, view.rules)
    move = expert_move(view, random.Random(0), Budget(MOST_STEPS))
    play = Play.between(view.table, view.hand, move.table) if move.table else None
    may_knock = commit(view, largest.table if largest else None).action is Action.KNOCK
    shuns_knock = may_knock and move.action is not Action.KNOCK
    return Advice(move, _reason(view, move, play, largest), play, largest, shuns_knock)


def _reason(view: SeatView, move: Move, play: Play | None, largest: Play | None) -> Reason:
    if move.action is Action.KNOCK:
        return Reason.KNOCK
    if largest is None:
        return Reason.NOTHING_FITS
    if play is None:
        return Reason.FREE_DRAW if has_free_draw(view) else Reason.HOLD_ALL
    if not play.left:
        return Reason.GO_OUT
    if view.last_turns:
        return Reason.LAST_TURN
    if play.value_left > largest.value_left:
        return Reason.HOLD_SOME
    return Reason.UNLOAD if should_unload(view, largest.value_left) else Reason.FORCED
