"""Forms for starting a league match, bringing one in, and saying who sat where."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.models import Player
from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.models import Match, Seat
from games.web.forms import DayField, latest_today
from games.web.text import digits, tidy

from ..models import League, Member
from ..models.entry import NOTE_LENGTH
from ..people.members import add_member, find_member, free_name, member_of
from .fields import PersonChoice, ticked_members


class DayForm(forms.Form):
    def __init__(self, data: Any, league: League, **options: Any) -> None:
        super().__init__(data, **options)
        today = league.today()
        self.fields["day"] = DayField(
            max(today, latest_today()), label=_("Played on"), initial=today
        )


class StartForm(DayForm):
    def __init__(self, data: Any, league: League, **options: Any) -> None:
        super().__init__(data, league, **options)
        self.fields["players"] = ticked_members(league, label=_("Who is playing?"))

    def clean_players(self) -> list[Member]:
        members = self.cleaned_data["players"]
        if not MIN_PLAYERS <= len(members) <= MAX_PLAYERS:
            raise forms.ValidationError(
                _("Tick two to five players. You ticked %(count)s.")
                % {"count": digits(len(members))}
            )
        return list(members)


class SeatsForm(forms.Form):
    """A member for each person's seat. A name from outside the league may become a new member."""

    def __init__(self, data: Any, league: League, match: Match) -> None:
        super().__init__(data)
        self.league = league
        self.seats = list(match.seats.select_related("player__member"))
        for seat in self.seats:
            if not seat.player.bot:
                self.fields[f"seat_{seat.number}"] = self._field(seat.player)

    def players(self) -> list[Player]:
        """In seat order. New names are added to the league."""
        return [self._player(seat) for seat in self.seats]

    def _field(self, player: Player) -> PersonChoice:
        person = player.person
        is_member = hasattr(person, "member") and person.member.league_id == self.league.pk
        by_account = member_of(self.league, person.user) if person.user else None
        return PersonChoice(
            self.league.members.people(),
            label=person.name,
            required=is_member,
            empty_label=None if is_member else _("Add as a new member"),
            initial=person.member
            if is_member
            else by_account or find_member(self.league, person.name),
        )

    def _player(self, seat: Seat) -> Player:
        if seat.player.bot:
            return seat.player
        member: Member | None = self.cleaned_data[f"seat_{seat.number}"]
        return (member or add_member(self.league, free_name(self.league, seat.name))).player


class NoteForm(forms.Form):
    note = forms.CharField(
        label=gettext_lazy("Something to remember it by"),
        required=False,
        max_length=NOTE_LENGTH,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
    )

    def clean_note(self) -> str:
        return tidy(self.cleaned_data["note"])


class AgreementForm(forms.Form):
    def __init__(self, data: Any, seats: Sequence[Seat]) -> None:
        super().__init__(data)
        self.fields["agreeing"] = forms.TypedMultipleChoiceField(
            label=_("Who agrees?"),
            choices=[(seat.pk, seat.name) for seat in seats],
            coerce=int,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )


class ReopeningForm(AgreementForm):
    """A button may name the change to undo."""

    undo = forms.IntegerField(required=False, min_value=1, widget=forms.HiddenInput)
