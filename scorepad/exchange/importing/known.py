"""The matches that a league has, in a form that a file's rows can be compared with."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.models import Seat
from scorepad.leagues.models import Change, League

from ..models import Import, ImportedMatch
from .people import Roster, Who


class Line(NamedTuple):
    who: Who
    total: float
    place: int


class Gist(NamedTuple):
    """What makes two matches the same one, where there is no id to go by."""

    date: datetime.date | None
    lines: frozenset[Line]


class Origin(NamedTuple):
    """Where an imported match came from, and what its row said."""

    series: str
    sheet: str
    row: int
    number: str
    has_id: bool
    gist: Gist


@dataclass(eq=False, slots=True)
class Known:
    entry_id: int
    record_id: str
    deleted: bool
    now: Gist
    origin: Origin | None = None
    # Other forms that it has had, by which a row is still this match.
    earlier: list[Gist] = field(default_factory=list)

    @property
    def edited(self) -> bool:
        """Whether its result or date was changed here since it was imported."""
        said = self.origin.gist if self.origin else self.now
        return said.lines != self.now.lines or said.date not in (None, self.now.date)


def known_matches(league: League, roster: Roster, digest: str) -> list[Known]:
    """Oldest first, deleted ones too. `digest` is that of the file they will be compared with."""

    def gist(date: datetime.date | None, seats: Iterable[Any]) -> Gist:
        lines = (Line(roster.who(seat[0]), seat[1], seat[2] or 0) for seat in seats)
        return Gist(date, frozenset(lines))

    seats = defaultdict(list)
    rows = Seat.objects.filter(match__entry__league=league).order_by()
    for entry_id, *seat in rows.values_list("match__entry", "player", "total", "place"):
        seats[entry_id].append(seat)
    entries = league.entries.filter(hidden=False)
    known = {
        pk: Known(pk, record_id, deleted, gist(day, seats.pop(pk, [])))
        for pk, record_id, deleted, day in entries.values_list("pk", "record_id", "deleted", "day")
    }
    batches = league.imports.filter(state=Import.State.DONE).in_bulk()
    # Newest first, so that a replaced match comes after the one that took its place.
    successors: dict[int, Known] = {}
    for row in ImportedMatch.objects.filter(batch__in=batches).order_by("-pk").iterator():
        batch, said = batches[row.batch_id], gist(row.date, row.lines)
        match = known.get(row.pk) or successors.get(row.pk)
        if match is None:
            continue
        if row.pk in known:
            match.origin = Origin(batch.series, row.sheet, row.row, row.number, row.has_id, said)
        elif batch.digest == digest:
            match.earlier.append(said)  # An old file again does not undo a newer one.
        if row.replaces_id:
            successors[row.replaces_id] = match
    for change in Change.objects.filter(league=league, entry__imported=False).iterator():
        if match := known.get(change.entry_id or 0):
            old_day, before = change.details.get("old_day"), change.details.get("before")
            for later in [match.now, *match.earlier[-3:]] if old_day or before else []:
                date = datetime.date.fromisoformat(old_day) if old_day else later.date
                match.earlier.append(
                    gist(date, before or ()) if before else Gist(date, later.lines)
                )
    return list(known.values())
