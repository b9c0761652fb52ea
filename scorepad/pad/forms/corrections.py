"""Forms for all that is not a round: the players, the details and a result given outright."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.models import Match, Seat
from games.web.forms import WholeNumberField

from .fields import PlayedOnField, TotalField
from .start import name_field, refuse_twins


class PlayersForm(forms.Form):
    """A name for each seat, or in a league a choice. `order` repeats: the seats' ids in turn."""

    def __init__(self, data: Any, seats: Sequence[Seat], roster: Sequence[Player] | None) -> None:
        super().__init__(data)
        self.seats = {str(seat.pk): seat for seat in seats}
        self.fields["order"] = forms.Field(
            widget=forms.MultipleHiddenInput, required=False, initial=list(self.seats)
        )
        players = {player.person.pk: player for player in roster or ()}
        players |= {seat.player.person.pk: seat.player for seat in seats}
        by_id = {str(player.pk): player for player in players.values()}
        for seat in seats:
            self.fields[f"seat_{seat.pk}"] = field = (
                name_field(seat.number + 1, initial=seat.name)
                if roster is None
                else forms.TypedChoiceField(
                    choices=[(pk, player.label) for pk, player in by_id.items()],
                    coerce=by_id.__getitem__,
                    initial=seat.player_id,
                )
            )
            field.label = _("In the place of %(name)s") % {"name": seat.name}
            if roster is None:
                field.widget.attrs["list"] = "recent-names"

    def rows(self) -> list[tuple[Seat, forms.BoundField]]:
        asked = self["order"].value()
        order = asked if sorted(asked) == sorted(self.seats) else self.seats
        return [(self.seats[pk], self[f"seat_{pk}"]) for pk in order]

    def clean(self) -> None:
        names = {field: who for field, who in self.cleaned_data.items() if isinstance(who, str)}
        refuse_twins(self, names)

    def order(self) -> list[tuple[Seat, Player | str]]:
        return [(seat, self.cleaned_data[field.name]) for seat, field in self.rows()]


class DetailsForm(forms.Form):
    def __init__(self, data: Any, match: Match, seats: Sequence[Seat]) -> None:
        super().__init__(data)
        self.fields["played_on"] = PlayedOnField(match.played_on)
        if not match.is_over:
            # People know who deals now; the match stores who dealt first.
            played = match.rounds.count()
            self.fields["first_dealer"] = forms.TypedChoiceField(
                label=_("Who deals next?"),
                choices=[((seat.number - played) % len(seats), seat.name) for seat in seats],
                coerce=int,
                required=False,
                empty_value=None,
                initial=match.first_dealer,
                widget=forms.RadioSelect,
            )


class ResultForm(forms.Form):
    """Everyone's total, everyone's place, or both. A match with rounds takes only places."""

    def __init__(self, data: Any, seats: Sequence[Seat], has_rounds: bool) -> None:
        super().__init__(data)
        self.seats = seats
        for seat in seats:
            if not has_rounds:
                self.fields[f"total_{seat.pk}"] = TotalField(
                    label=seat.name, initial=seat.given_total
                )
            self.fields[f"place_{seat.pk}"] = WholeNumberField(
                label=_("Place of %(name)s") % {"name": seat.name},
                initial=seat.given_place,
                required=False,
                min_value=1,
                max_value=max(len(seats), *(seat.given_place or 0 for seat in seats)),
            )

    def totals(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("total_")]

    def places(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("place_")]

    def shows_places(self) -> bool:
        return not self.totals() or any(field.value() for field in self.places())

    def clean(self) -> None:
        for fields, message in (
            (self.totals(), _("Enter this total too, even if it is 0.")),
            (self.places(), _("Give everyone a place, or nobody.")),
        ):
            empty = [field for field in fields if self.cleaned_data.get(field.name, "") is None]
            if len(empty) < len(fields):
                for field in empty:
                    self.add_error(field.name, message)

    def given(self, kind: str) -> dict[int, Any]:
        """The "total" or the "place" of each seat that has one, by seat id."""
        values = {seat.pk: self.cleaned_data.get(f"{kind}_{seat.pk}") for seat in self.seats}
        return {pk: value for pk, value in values.items() if value is not None}
