"""A league's matches as records."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import QuerySet

from games.engine.record_json import record_to_json
from games.models import Match, Seat
from games.records import for_records, record_of
from scorepad.leagues.models import Entry, League

Json = dict[str, Any]

AT_A_TIME = 100


def matches_in(entries: QuerySet[Entry]) -> Iterator[Match]:
    """Oldest first, and only a few in memory at a time."""
    matches = Match.objects.filter(entry__in=entries).exclude(status=Match.Status.WAITING)
    ordered = matches.select_related("entry").order_by("entry__day", "entry__position")
    return for_records(ordered).iterator(AT_A_TIME)


def computers_in(match: Match) -> dict[str, str]:
    """Their levels, by name."""
    return computers_among(match.seats.all())


def computers_among(seats: Iterable[Seat]) -> dict[str, str]:
    return {seat.player.name: seat.player.bot for seat in seats if seat.player.bot}


def record_json(match: Match) -> Json:
    """With what only a league knows of the match, in keys that other programs may ignore."""
    extras = {
        "computers": computers_in(match),
        "excluded": match.entry.excluded,
        "deleted": match.entry.deleted,
        "note": match.entry.note,
    }
    return record_to_json(record_of(match)) | {key: value for key, value in extras.items() if value}


def line_of(record: Json) -> bytes:
    return json.dumps(record, ensure_ascii=False).encode() + b"\n"


def write_records(league: League) -> bytes:
    return b"".join(line_of(record_json(match)) for match in matches_in(league.entries.listed()))
