"""Forms for a league's details, its ranking and its seasons."""

import re
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.web.forms import DayField, NameField, WholeNumberField
from games.web.rules_form import RulesForm
from games.web.text import ascii_digits, digits, in_a_list, isolate, name_key

from ..models import League, Ranking
from ..models.league import NAME_LENGTH
from ..seasons import ready_to_close
from .fields import NamesField, TieBreaksField

MOST_PLACES = 20
CLOSE = "close"
RANKING_NOTES = {
    Ranking.SHARE: _("How many opponents you beat. Fair at any size of table."),
    Ranking.WINS: _("First places."),
    Ranking.POINTS: _("Match totals, added up."),
    Ranking.PLACES: _("Points for each place, as you set them."),
    Ranking.RATING: _("Strength, given whom you played."),
}


@cache
def time_zones() -> list[tuple[str, str]]:
    names = {name for name in available_timezones() if "/" in name} | {"UTC", settings.TIME_ZONE}
    return [(name, name.replace("_", " ")) for name in sorted(names)]


class DetailsForm(forms.Form):
    name = NameField(label=_("Name of the league"), max_length=NAME_LENGTH)
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=time_zones,
        initial=settings.TIME_ZONE,
        help_text=_("It decides which day, and so which season, a late game belongs to."),
    )


class NewLeagueForm(DetailsForm):
    names = NamesField(label=_("Who else plays?"), required=False)
    plays = forms.BooleanField(label=_("I play too"), required=False, initial=True)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["name"].widget.attrs["autofocus"] = not self.is_bound


class LeagueRulesForm(RulesForm):
    """What decides equal totals is asked by itself, whichever rules are chosen."""

    apart = ("rounds", "place_ties")


class ScoringForm(forms.Form):
    ranking = forms.ChoiceField(
        label=_("Rank players by"), choices=Ranking.choices, widget=forms.RadioSelect
    )
    place_points = forms.CharField(
        label=_("League points for each place"),
        help_text=_("From first place down, such as 5 3 2 1. Lower places get nothing."),
        max_length=200,
        widget=forms.TextInput({"dir": "ltr"}),
    )
    best_of = WholeNumberField(
        label=_("Count only each player’s best matches"),
        help_text=_("How many. Leave it empty to count them all."),
        required=False,
        min_value=1,
        max_value=100,
    )
    minimum = WholeNumberField(
        label=_("Matches needed to be ranked"),
        help_text=_("Fewer are needed while a season is young. Other players are listed below."),
        min_value=0,
        max_value=1000,
    )
    tie_breaks = TieBreaksField()
    inactive_after = WholeNumberField(
        label=_("Months without a match before a player is inactive"),
        help_text=_("For all time, they are listed after those who still play. Empty for never."),
        required=False,
        min_value=1,
        max_value=120,
    )

    def __init__(self, data: Any, league: League) -> None:
        initial = {name: getattr(league, name) for name in league.RANKING_FIELDS}
        initial["place_points"] = " ".join(map(digits, league.place_points))
        super().__init__(data, initial=initial)
        self.ended = ready_to_close(league)
        if self.ended:
            names = in_a_list(isolate(one.name) for one in self.ended)
            question = ngettext(
                "%(seasons)s has ended, but is still open. How should it rank?",
                "%(seasons)s have ended, but are still open. How should they rank?",
                len(self.ended),
            )
            self.fields["ended"] = forms.ChoiceField(
                label=question % {"seasons": names},
                choices=[
                    (CLOSE, _("As before: close it now, and name its champion")),
                    ("leave", _("The new way: leave it open")),
                ],
                widget=forms.RadioSelect,
                error_messages={"required": _("Choose one. Nothing has been saved yet.")},
            )

    @property
    def closes_ended(self) -> bool:
        return self.cleaned_data.get("ended") == CLOSE

    def clean_tie_breaks(self) -> list[str]:
        # A page from before they could be chosen sends none.
        values = self.cleaned_data if "tie_breaks" in self.data else self.initial
        return list(values["tie_breaks"])

    def ranking_options(self) -> list[tuple[Any, Any]]:
        return list(zip(self["ranking"], RANKING_NOTES.values(), strict=True))

    def clean_place_points(self) -> list[int]:
        words = re.findall(r"[^\s,،;·]+", ascii_digits(self.cleaned_data["place_points"]))
        if not 0 < len(words) <= MOST_PLACES or not all(
            re.fullmatch(r"[0-9]{1,4}", word) for word in words
        ):
            raise forms.ValidationError(
                _("Give whole numbers with spaces between, such as 5 3 2 1.")
            )
        points = [int(word) for word in words]
        if points != sorted(points, reverse=True):
            raise forms.ValidationError(_("A lower place cannot get more than a higher one."))
        return points


class SeasonForm(forms.Form):
    name = NameField(label=_("Name of the season"), max_length=NAME_LENGTH)
    first_day = DayField(label=_("First day"))
    last_day = DayField(label=_("Last day"))


class DeleteForm(forms.Form):
    name = NameField(label=_("Type the league’s name to confirm"), max_length=NAME_LENGTH)

    def __init__(self, data: Any, league: League) -> None:
        super().__init__(data)
        self.league = league

    def clean_name(self) -> None:
        if name_key(self.cleaned_data["name"]) != self.league.key:
            raise forms.ValidationError(_("That is not this league’s name."))
