"""Reading and checking a whole league, from the file that `exporting.archive` writes."""

import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple
from zipfile import BadZipFile

from django import forms
from django.utils.translation import gettext as _

from games.engine.errors import RummyError
from games.engine.rules import Rules
from games.web.refusals import explain
from scorepad.leagues.models import Night

from ..exporting.archive import COMPETITIONS_PART, FORMAT, MATCHES_PART
from ..reading import limits
from ..reading.documents.decoding import json_values
from ..reading.documents.records import read_records
from ..reading.files.archive import LEAGUE_PART, ZIP_START, damaged, open_zip
from ..reading.names import exact_key
from ..reading.understood import Choices, Reading, Unreadable, refusal_at, shorten
from .league_forms import CompetitionForm, LeagueForm, MemberForm, SeasonForm, SittingForm
from .people import humans_in

Values = dict[str, Any]


class Settings(NamedTuple):
    name: str
    league: Values
    members: list[Values]
    seasons: list[Values]


class Saved(NamedTuple):
    settings: Settings
    reading: Reading
    competitions: list[Values]


def is_league(content: bytes) -> bool:
    return content.startswith(ZIP_START) and LEAGUE_PART in open_zip(content).namelist()


def read_settings(content: bytes) -> Settings:
    limits.check_bytes(len(content))
    if not is_league(content):
        raise Unreadable(_("This is not a whole league. Download one from a league's own page."))
    values = json_values(_text(content, LEAGUE_PART, limits.MEGABYTE))
    data = values[0][1] if values else None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Unreadable(_("This league was saved in a form that this server does not know."))
    league = _cleaned(LeagueForm, data)
    try:
        league["rule_values"] = Rules.from_dict(league.pop("rules")).as_dict()
    except RummyError as error:
        raise Unreadable(explain(error)) from None
    members, spans = data.get("members"), data.get("seasons")
    if not isinstance(members, list) or not isinstance(spans, list):
        raise damaged()
    settings = Settings(
        league.pop("name"),
        league,
        [_cleaned(MemberForm, member) for member in members],
        [_cleaned(SeasonForm, season) for season in spans],
    )
    _check_names(settings)
    return settings


def read_league(content: bytes) -> Saved:
    settings = read_settings(content)
    reading = Reading(kind="records", typed=False)
    if values := json_values(_text(content, MATCHES_PART, limits.MAX_UNPACKED_BYTES)):
        read_records(values, Choices(), reading)
    keys = {exact_key(member["name"]) for member in settings.members}
    for found in reading.found:
        for name in humans_in(found):
            if exact_key(name) not in keys:
                raise refusal_at(found.spot, _not_a_member(name))
    competitions = _read_competitions(content)
    for name in (name for competition in competitions for name in _names_in(competition)):
        if exact_key(name) not in keys:
            raise Unreadable(_not_a_member(name))
    return Saved(settings, reading, competitions)


def _read_competitions(content: bytes) -> list[Values]:
    """Release 1.0.0 saved none."""
    if COMPETITIONS_PART not in open_zip(content).namelist():
        return []
    lines = json_values(_text(content, COMPETITIONS_PART, limits.MAX_BYTES))
    competitions = [_cleaned(CompetitionForm, values) for _spot, values in lines]
    for values in competitions:
        values["sittings"] = [_cleaned(SittingForm, game) for game in values["sittings"]]
    under_way = [one for one in competitions if not (one["planned"] or one["ended"])]
    if sum(one["format"] == Night.Format.NIGHT for one in under_way) > 1:
        raise damaged()
    return competitions


def _text(content: bytes, part: str, most: int) -> str:
    try:
        with open_zip(content).open(part) as file:
            unpacked = file.read(most + 1)
        limits.check_bytes(len(unpacked), most)
        return unpacked.decode()
    except (KeyError, BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError):
        raise damaged() from None


def _cleaned(kind: type[forms.Form], data: object) -> Values:
    if not isinstance(data, dict):
        raise damaged()
    form = kind(data)
    for key in form.errors:
        message = _("In the league's settings, “%(key)s” cannot hold %(value)s.")
        raise Unreadable(message % {"key": key, "value": shorten(ascii(data.get(key)))})
    return form.cleaned_data


def _not_a_member(name: str) -> str:
    return _("%(name)s is not among the league's members.") % {"name": shorten(name)}


def _check_names(settings: Settings) -> None:
    """Every name is a member's, and following merges comes to an end."""
    merges = {exact_key(m["name"]): exact_key(m["merged_into"]) for m in settings.members}
    named = [member["merged_into"] for member in settings.members if member["merged_into"]]
    for name in named + [name for season in settings.seasons for name in season["champions"]]:
        if exact_key(name) not in merges:
            raise Unreadable(_not_a_member(name))
    for key in merges:
        for _step in range(limits.MAX_NESTING):
            key = merges.get(key, "")
        if key:
            raise damaged()


def _names_in(competition: Values) -> Iterator[str]:
    yield from competition["present"] + competition["declined"]
    for game in competition["sittings"]:
        for names in (*game["tables"], game["earned"], game["forfeits"]):
            yield from names
