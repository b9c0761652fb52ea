"""The checks on a saved league's settings, which come from a file that anyone may have edited."""

import datetime
from collections.abc import Callable
from typing import Any
from zoneinfo import available_timezones

from django import forms

from games.web.forms import NameField
from scorepad.leagues.models import Ranking, TieBreak
from scorepad.leagues.models.league import NAME_LENGTH, usual_tie_breaks

LARGEST = 10_000


class Checked(forms.Field):
    """A JSON value, taken as it is if it passes the test. Older files may lack a `default` one."""

    def __init__(
        self, test: Callable[[Any], bool], default: Callable[[], Any] | None = None
    ) -> None:
        super().__init__()
        self.test, self.default = test, default

    def clean(self, value: Any) -> Any:
        if value is None and self.default:
            return self.default()
        if not self.test(value):
            raise forms.ValidationError("", code="invalid")
        return value


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value <= LARGEST


def _is_tie_breaks(value: object) -> bool:
    return isinstance(value, list) and all(
        name in TieBreak.values and value.count(name) == 1 for name in value
    )


def _list_of(test: Callable[[Any], bool]) -> Checked:
    return Checked(lambda value: isinstance(value, list) and all(map(test, value)))


class Day(forms.DateField):
    def to_python(self, value: Any) -> datetime.date | None:
        if value is None:
            return None
        try:
            return datetime.date.fromisoformat(value)
        except (TypeError, ValueError):
            raise forms.ValidationError("", code="invalid") from None


class ScoringForm(forms.Form):
    name = NameField(max_length=NAME_LENGTH)
    ranking = forms.ChoiceField(choices=Ranking.choices)
    best_of = Checked(lambda value: value is None or (_is_count(value) and value > 0))
    minimum = Checked(_is_count)
    place_points = _list_of(_is_count)
    tie_breaks = Checked(_is_tie_breaks, usual_tie_breaks)


class LeagueForm(ScoringForm):
    time_zone = Checked(lambda value: isinstance(value, str) and value in available_timezones())
    rules = Checked(lambda value: isinstance(value, dict))


class SeasonForm(ScoringForm):
    first_day = Day()
    last_day = Day()
    planned_last_day = Day(required=False)
    matches_on_last_day = Checked(lambda value: value is None or _is_count(value))
    closed = Checked(lambda value: isinstance(value, bool))
    champions = _list_of(lambda name: isinstance(name, str))


class MemberForm(forms.Form):
    name = NameField()
    merged_into = NameField(required=False)
    retired = Checked(lambda value: isinstance(value, bool))
    pinned_table = Checked(lambda value: value is None or _is_count(value))
