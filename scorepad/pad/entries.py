"""A round as it was entered. It names seats by id, so it outlives a change of their order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.engine.cards import full_pack, hand_value
from games.engine.errors import ImpossibleRound
from games.engine.rules import Rules
from games.engine.scoring import Outcome, check_outcome
from games.engine.state import End
from games.models import Round, RoundScore, Seat
from games.web.refusals import Refused, explain
from games.web.text import digits

from .hands import BadHand, Hand, check_copies, read_hand


@dataclass(frozen=True)
class Entry:
    hands: Mapping[int, Hand]
    end: End
    by: int | None = None

    @classmethod
    def stored(
        cls, round: Round, scores: Sequence[RoundScore], typed: Mapping[str, str] | None = None
    ) -> "Entry":
        """`typed` is missing for a round that was imported."""
        hands = {
            score.seat_id: read_hand(typed[str(score.seat_id)]) if typed else Hand(score.left)
            for score in scores
        }
        return cls(hands, End(round.end), round.by_id)

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Entry":
        hands = {int(seat_id): read_hand(text) for seat_id, text in data["hands"].items()}
        return cls(hands, End(data["end"]), data["by"])

    def as_json(self) -> dict[str, Any]:
        hands = {str(seat_id): str(hand) for seat_id, hand in self.hands.items()}
        return {"hands": hands, "end": self.end.value, "by": self.by}

    @property
    def stamp(self) -> str:
        """Differs whenever the score may. A correction names the stamp that it was made on."""
        values = ",".join(str(hand.value) for _id, hand in sorted(self.hands.items()))
        return f"{values}:{self.end.value}:{self.by or ''}"

    def outcome(self, seats: Sequence[Seat]) -> Outcome:
        by = next((seat.number for seat in seats if seat.pk == self.by), None)
        return Outcome(tuple(self.hands[seat.pk].value for seat in seats), self.end, by)

    def check(self, seats: Sequence[Seat], rules: Rules) -> None:
        """Refuse a round that cannot have happened."""
        if set(self.hands) != {seat.pk for seat in seats} or self.by not in (None, *self.hands):
            raise Refused(_("This round names other players than the match has."))
        check_copies({seat.pk: self.hands[seat.pk] for seat in seats})
        outcome = self.outcome(seats)
        try:
            check_outcome(outcome, rules)
        except ImpossibleRound as error:
            if error.seat is None:
                raise Refused(explain(error)) from None
            raise BadHand(explain(error), seats[error.seat].pk) from None
        most = hand_value(full_pack(len(seats)))
        if sum(outcome.left) > most:
            message = _("Together the hands are worth more than all the cards: %(most)s.")
            largest = seats[outcome.left.index(max(outcome.left))]
            raise BadHand(message % {"most": digits(most)}, largest.pk)
