"""The checks on a saved league's settings, which come from a file that anyone may have edited."""

import datetime
from collections.abc import Callable
from typing import Any
from zoneinfo import available_timezones

from django import forms

from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.engine.rules import ALLOWED
from games.models import Match
from games.web.forms import NameField
from scorepad.leagues.models import Night, Ranking, Sitting, TieBreak
from scorepad.leagues.models.league import NAME_LENGTH, usual_tie_breaks
from scorepad.leagues.nights.searching import MOST_GAMES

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


def _is_names(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(name, str) for name in value)


def _is_match(value: object) -> bool:
    return (
        isinstance(value, dict) and _is_count(value.get("table")) and _is_names([value.get("id")])
    )


def _flag() -> Checked:
    return Checked(lambda value: isinstance(value, bool))


def _count(least: int = 0, most: int = LARGEST, *, required: bool = False) -> Checked:
    return Checked(
        lambda value: least <= value <= most if _is_count(value) else value is None and not required
    )


def _one_of(*values: object) -> Checked:
    return Checked(lambda value: value in values)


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


class Time(forms.TimeField):
    def to_python(self, value: Any) -> datetime.time | None:
        try:
            return (
                None if value is None else datetime.time.fromisoformat(value).replace(tzinfo=None)
            )
        except (TypeError, ValueError):
            raise forms.ValidationError("", code="invalid") from None


class ScoringForm(forms.Form):
    name = NameField(max_length=NAME_LENGTH)
    ranking = forms.ChoiceField(choices=Ranking.choices)
    best_of = _count(1)
    minimum = _count(required=True)
    place_points = _list_of(_is_count)
    tie_breaks = Checked(_is_tie_breaks, usual_tie_breaks)


class LeagueForm(ScoringForm):
    time_zone = Checked(lambda value: isinstance(value, str) and value in available_timezones())
    inactive_after = _count()
    rules = Checked(lambda value: isinstance(value, dict))


class SeasonForm(ScoringForm):
    first_day = Day()
    last_day = Day()
    planned_last_day = Day(required=False)
    matches_on_last_day = _count()
    closed = _flag()
    champions = Checked(_is_names)


class CompetitionForm(forms.Form):
    format = _one_of(*Night.Format.values)
    name = NameField(max_length=NAME_LENGTH, required=False)
    day = Day()
    starts_at = Time(required=False)
    kind = _one_of(*Match.Kind.values)
    method = _one_of(*Night.Method.values)
    table_size = _count(MIN_PLAYERS, MAX_PLAYERS, required=True)
    rounds = _count(0, len(ALLOWED["rounds"]) - 1)
    place_ties = _one_of("", *ALLOWED["place_ties"])
    tie_breaks = Checked(lambda value: value is None or _is_tie_breaks(value))
    counts, planned, ended = _flag(), _flag(), _flag()
    games = _count(0, MOST_GAMES)
    cut = _count(1, MAX_PLAYERS**2)
    present, declined = Checked(_is_names), Checked(_is_names)
    sittings = Checked(lambda value: isinstance(value, list) and _is_count(len(value)))


class SittingForm(forms.Form):
    stage = _one_of("", *Sitting.Stage.values)
    started, by_hand = _flag(), _flag()
    due = Day(required=False)
    moved = Checked(lambda value: isinstance(value, dict) and all(map(str.isdecimal, value)))
    tables = _list_of(_is_names)
    earned, forfeits = Checked(_is_names), Checked(_is_names)
    matches = _list_of(_is_match)

    def clean_moved(self) -> dict[str, str]:
        return {table: str(Day().clean(day)) for table, day in self.cleaned_data["moved"].items()}

    def clean_tables(self) -> list[list[str]]:
        tables: list[list[str]] = self.cleaned_data["tables"]
        if self.cleaned_data.get("stage") and not 0 < len(tables) <= MAX_PLAYERS:
            raise forms.ValidationError("", code="invalid")
        return tables


class MemberForm(forms.Form):
    name = NameField()
    merged_into = NameField(required=False)
    retired = _flag()
    pinned_table = _count()
