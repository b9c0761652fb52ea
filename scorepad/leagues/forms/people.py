"""Forms about members, and about who came to a club night."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.models import Match
from games.web.forms import NameField, WholeNumberField
from games.web.rules_form import LengthForm
from games.web.text import digits

from ..models import League, Member, Night
from ..nights.running import MOST_PEOPLE
from ..people.members import member_named, set_retired
from .fields import NamesField, PersonChoice, ticked_members


class AddMembersForm(forms.Form):
    names = NamesField(label=gettext_lazy("Names"))


class MemberForm(forms.Form):
    name = NameField(label=gettext_lazy("Name"))
    pinned_table = WholeNumberField(
        label=gettext_lazy("Always at table number"),
        help_text=gettext_lazy("For someone who cannot move between tables on a club night."),
        required=False,
        min_value=1,
        max_value=MOST_PEOPLE // MIN_PLAYERS,
    )


class MergeForm(forms.Form):
    def __init__(self, data: Any, member: Member) -> None:
        super().__init__(data)
        self.fields["kept"] = PersonChoice(
            member.league.members.people().exclude(pk=member.pk),
            label=_("The name to keep"),
            empty_label=_("Choose a member"),
        )


class ClaimForm(forms.Form):
    def __init__(
        self, data: Any, league: League, own: Member | None, likely: Member | None
    ) -> None:
        super().__init__(data)
        self.fields["member"] = PersonChoice(
            league.members.people().exclude(pk=own.pk if own else 0),
            label=_("My name in this league"),
            empty_label=_("Choose a member"),
            initial=None if likely == own else likely,
        )


class JoinForm(forms.Form):
    name = NameField()


class NightForm(forms.Form):
    """Who is here and how they play, at the start of a night and between its games."""

    CHOICES = ("kind", "method", "table_size")

    newcomers = NamesField(
        label=gettext_lazy("Anyone new?"),
        help_text=gettext_lazy("They become members. One name a line, or with commas between."),
        required=False,
    )
    kind = forms.ChoiceField(
        label=gettext_lazy("How do you play?"),
        choices=Match.Kind.choices[::-1],
        widget=forms.RadioSelect,
    )
    method = forms.ChoiceField(
        label=gettext_lazy("Seating"), choices=Night.Method.choices, widget=forms.RadioSelect
    )
    table_size = forms.TypedChoiceField(
        label=gettext_lazy("At most at one table"),
        choices=lambda: [(size, digits(size)) for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)],
        coerce=int,
        widget=forms.RadioSelect,
    )

    def __init__(self, data: Any, league: League, night: Night | None = None) -> None:
        model = night or league.nights.first() or Night()
        super().__init__(data, initial={name: getattr(model, name) for name in self.CHOICES})
        self.league = league
        self.length = LengthForm(data, league.rules_lasting(model.rounds))
        self.fields["present"] = ticked_members(
            league, label=_("Who is here?"), initial=list(night.present.active()) if night else []
        )

    def is_valid(self) -> bool:
        return super().is_valid() and self.length.is_valid()

    def choices(self) -> dict[str, Any]:
        rounds = self.length.rules.rounds
        own_length = {"rounds": None if rounds == self.league.rules.rounds else rounds}
        return {name: self.cleaned_data[name] for name in self.CHOICES} | own_length

    def people(self) -> set[Member]:
        """Everyone ticked, and the newcomers, who are added to the league."""
        newcomers = [member_named(self.league, name) for name in self.cleaned_data["newcomers"]]
        for member in newcomers:
            if member.retired:
                set_retired(member, False, None)
        return {*self.cleaned_data["present"], *newcomers}
