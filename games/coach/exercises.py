"""A turn to play on the real board, with a goal: a puzzle, a lesson step, a second try.

The server keeps nothing between requests. Only a draw leaves a turn open, so the number of
cards drawn says where an attempt stands.
"""

from dataclasses import dataclass

from django.utils.translation import gettext_noop

from games.engine.cards import Hand, hand_value
from games.engine.errors import RummyError
from games.engine.moves import DRAW, Action, Move
from games.engine.state import End, State
from games.live.snapshot import Snapshot

from .hints import Step


class ShortOfTheGoal(RummyError):
    """A legal move that is not what the exercise asks for."""


@dataclass(frozen=True, slots=True)
class Goal:
    """Any legal play that does all this counts."""

    lay: Hand = ()
    leave_at_most: int | None = None
    knock: bool = False
    keep: Hand = ()
    # Knock is offered, and is the wrong answer.
    shun_knock: bool = False

    def check(self, after: State, seat: int) -> None:
        left = after.hands[seat]
        if not left:
            return
        if given_away := [card for card in self.keep if card not in left]:
            message = gettext_noop("That is allowed, but here you should hold back %(cards)s.")
            raise ShortOfTheGoal(message, cards=given_away)
        if self.shun_knock and after.end is End.KNOCK:
            raise ShortOfTheGoal(gettext_noop("That knock would be undercut. Press Play instead."))
        if still_held := [card for card in self.lay if card in left]:
            message = gettext_noop("That is allowed, but here you should also lay %(cards)s.")
            raise ShortOfTheGoal(message, cards=still_held)
        if self.leave_at_most == 0:
            message = gettext_noop("That is allowed, but you still hold %(cards)s. Keep going!")
            raise ShortOfTheGoal(message, cards=left)
        if self.leave_at_most is not None and hand_value(left) > self.leave_at_most:
            message = gettext_noop("That hand is worth %(value)s. You can get down to %(least)s.")
            raise ShortOfTheGoal(message, value=hand_value(left), least=self.leave_at_most)
        if self.knock and after.end is not End.KNOCK:
            raise ShortOfTheGoal(gettext_noop("To end the round, press Knock instead of Play."))


@dataclass(frozen=True, slots=True)
class Progress:
    snapshot: Snapshot
    draws: int
    solved: bool = False


@dataclass(frozen=True, slots=True)
class Exercise:
    key: str
    start: Snapshot
    # None when drawing is all there is to do.
    goal: Goal | None
    hint: list[Step]
    draws: int = 0

    @property
    def seat(self) -> int:
        return self.start.state.turn

    def after_draws(self, draws: int) -> Progress:
        snapshot = self.start
        for _ in range(draws):
            snapshot = snapshot.after(DRAW, 0)
        return Progress(snapshot, draws, solved=self.goal is None and draws == self.draws)

    def offered(self, progress: Progress) -> frozenset[str]:
        """The kinds of move that lead on from here."""
        if progress.solved:
            return frozenset()
        if self.goal is None or progress.draws < self.draws:
            return frozenset([Action.DRAW])
        may_knock = self.goal.knock or self.goal.shun_knock
        return frozenset([Action.PLAY, Action.KNOCK] if may_knock else [Action.PLAY])

    def attempt(self, draws: int, move: Move) -> Progress:
        """Raises a `RummyError` that says what is illegal, or what is still missing."""
        if move == DRAW and draws < self.draws:
            return self.after_draws(draws + 1)
        if move == DRAW:
            raise ShortOfTheGoal(gettext_noop("You already hold all the cards you need."))
        after = self.after_draws(draws).snapshot.after(move, position=-1)
        if self.goal is None or draws < self.draws:
            raise ShortOfTheGoal(gettext_noop("Press Draw to take a card."))
        self.goal.check(after.state, self.seat)
        return Progress(after, draws, solved=True)
