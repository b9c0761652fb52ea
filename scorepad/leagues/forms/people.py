"""Forms about members."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.cards import MIN_PLAYERS
from games.web.forms import NameField, WholeNumberField

from ..models import League, Member
from ..nights.checks import MOST_PEOPLE
from .fields import NamesField, PersonChoice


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
