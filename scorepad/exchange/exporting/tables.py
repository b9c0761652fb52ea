"""Matches and standings as rows, and rows as CSV or xlsx."""

import csv
import datetime
import io
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any, cast

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from games import results
from games.engine.record import Record
from games.engine.record_json import plain_number, record_to_json
from games.engine.scoring import Outcome
from games.engine.state import End
from games.models import Match, RoundScore, Seat
from scorepad.leagues.models import League, Season
from scorepad.leagues.standings.sheet import COLUMNS, Cell, csv_cell, plain_rows
from scorepad.leagues.standings.table import standings

from ..reading.names import unguarded
from ..reading.tables.own import HEADINGS
from .records import AT_A_TIME, computers_among

Value = Cell | datetime.date
Rows = Iterable[Sequence[Value]]

_WIDE = {"match id": 14, "date": 12, "player": 24}


def match_rows(league: League) -> Iterator[Sequence[Value]]:
    """A row for each player of each match that counts.

    Nothing is prefetched: that ties rows into cycles, which the garbage collector must walk again
    and again in a large league.
    """
    yield HEADINGS
    counted = Match.objects.filter(entry__in=league.entries.counted())
    notes = dict(league.entries.exclude(note="").values_list("match", "note"))
    matches = counted.order_by("entry__day", "entry__position").iterator(AT_A_TIME)
    while some := list(islice(matches, AT_A_TIME)):
        seats_of, rounds_of = _seats_of(some), _rounds_of(some)
        for match in some:
            seats, rounds = seats_of[match.pk], rounds_of[match.pk]
            scored = bool(rounds) or results.given_result(seats)[0] is not None
            for seat in seats:
                yield [
                    match.record_id,
                    match.played_on,
                    seat.player.person.name,
                    plain_number(seat.total) if scored else None,
                    seat.place,
                    match.rated,
                    _details(match, seats, rounds, notes.get(match.pk))
                    if seat is seats[0]
                    else None,
                ]


def _seats_of(matches: list[Match]) -> dict[int, list[Seat]]:
    found = defaultdict(list)
    for seat in Seat.objects.filter(match__in=matches).select_related("player__merged_into"):
        found[seat.match_id].append(seat)
    return found


def _rounds_of(matches: list[Match]) -> dict[int, list[Outcome]]:
    """Those that count, in order."""
    scores = (
        RoundScore.objects.filter(round__match__in=matches, round__counts=True)
        .order_by("round__number", "round__pk", "seat__number")
        .values_list("round", "round__match", "round__end", "round__by__number", "left")
    )
    found = defaultdict(list)
    for (_round, match_id, end, by), hands in groupby(scores, lambda score: score[:-1]):
        found[match_id].append(Outcome(tuple(hand[-1] for hand in hands), End(end), by))
    return found


def _details(
    match: Match, seats: list[Seat], rounds: list[Outcome], note: str | None
) -> str | None:
    """What there is beyond totals and places, in the notation of records."""
    record = Record((), match.rules, tuple(rounds), finished_early=match.finished_early)
    details = record_to_json(record) | {"computers": computers_among(seats), "note": note}
    kept = {key: value for key, value in details.items() if value and key != "format"}
    return json.dumps(kept, ensure_ascii=False, separators=(",", ":")) if kept else None


def standing_rows(league: League, season: Season | None) -> Rows:
    rows = plain_rows(standings(league, season))
    return [COLUMNS, *([row[column] for column in COLUMNS] for row in rows)]


def write_csv(rows: Rows) -> bytes:
    """With a byte-order mark, without which Excel reads UTF-8 as the local code page."""
    text = io.StringIO()
    csv.writer(text).writerows([csv_cell(_plain(value)) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _plain(value: Value) -> Cell:
    """Text that only looks guarded gets one more apostrophe, as reading takes one off."""
    if isinstance(value, datetime.date):
        return value.isoformat()
    return f"'{value}" if isinstance(value, str) and unguarded(value) != value else value


def write_xlsx(rows: Rows, title: str) -> bytes:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet(title)
    sheet.freeze_panes = "A2"
    for number, row in enumerate(rows):
        cells = [WriteOnlyCell(sheet, cast(Any, value)) for value in row]
        for column, cell in enumerate(cells, start=1):
            if isinstance(cell.value, str):
                cell.value = _plain(cell.value)
                cell.data_type = "s"  # Or "=1+1" would be written as a formula.
            if number == 0:
                cell.font = Font(bold=True)
                width = _WIDE.get(str(cell.value), len(str(cell.value)) + 4)
                sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.append(cells)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()
