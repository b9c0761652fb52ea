"""One command from a device's outbox: a round to add, insert, edit or delete."""

import datetime
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.engine.state import End
from games.models import Match, Round, Seat
from scorepad.pad import rounds
from scorepad.pad.entries import Entry
from scorepad.pad.models import COMMAND_ID_LENGTH, Change

from .fields import HandField

LARGEST_ID = 2**63 - 1
LATEST_MILLISECOND = 2**43
ACTIONS = (Change.Kind.ADD, Change.Kind.INSERT, Change.Kind.EDIT, Change.Kind.DELETE)


def hand_field_name(seat_id: int) -> str:
    return f"hand_{seat_id}"


class QueuedForm(forms.Form):
    """What every change from an outbox has: an id, and the time by the device's clock."""

    id = forms.SlugField(max_length=COMMAND_ID_LENGTH)
    at = forms.IntegerField(required=False, min_value=0, max_value=LATEST_MILLISECOND)

    def clean_at(self) -> datetime.datetime:
        at = self.cleaned_data["at"]
        return datetime.datetime.fromtimestamp(at / 1000, datetime.UTC) if at else timezone.now()


class RoundForm(QueuedForm):
    action = forms.ChoiceField(choices=[(action.value, action.label) for action in ACTIONS])
    # The round to edit or delete, or the one to insert ahead of.
    round = forms.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)
    stamp = forms.CharField(required=False, max_length=100)
    seen = forms.IntegerField(required=False, min_value=0, max_value=LARGEST_ID)

    def __init__(self, data: Any, seats: Sequence[Seat]) -> None:
        super().__init__(data)
        self.seats = seats
        if data.get("action") != Change.Kind.DELETE:
            self.fields["end"] = forms.ChoiceField(choices=Round.End.choices)
            self.fields["by"] = forms.IntegerField(required=False)
            for seat in seats:
                self.fields[hand_field_name(seat.pk)] = HandField()

    def clean(self) -> None:
        if self.cleaned_data.get("action") != Change.Kind.ADD and not self.cleaned_data.get(
            "round"
        ):
            raise forms.ValidationError(_("Say which round is meant."))

    def save(self, user: User, match: Match) -> Change:
        data = self.cleaned_data
        entry = None
        sent = {"command_id": data["id"], "made_at": data["at"]}
        if data["action"] != Change.Kind.DELETE:
            hands = {seat.pk: data[hand_field_name(seat.pk)] for seat in self.seats}
            entry = Entry(hands, End(data["end"]), data["by"])
        if entry and data["action"] != Change.Kind.EDIT:
            before = data["round"] if data["action"] == Change.Kind.INSERT else None
            return rounds.add_round(
                user, match, entry, before=before, seen=data["seen"] or 0, **sent
            )
        return rounds.change_round(user, match, data["round"], entry, stamp=data["stamp"], **sent)

    def refusal(self) -> dict[str, Any]:
        """The first error, with the seat that it belongs to, if any."""
        name, errors = next(iter(self.errors.items()))
        seat = next((seat.pk for seat in self.seats if hand_field_name(seat.pk) == name), None)
        return {"message": errors[0], "seat": seat}
