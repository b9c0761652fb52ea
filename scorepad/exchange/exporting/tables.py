"""Matches and standings as rows, and rows as CSV or xlsx."""

import csv
import datetime
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, cast

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from games import results
from games.engine.record import Record
from games.engine.record_json import plain_number, record_to_json
from games.models import Match
from scorepad.leagues.models import League, Season
from scorepad.leagues.standings.sheet import COLUMNS, Cell, csv_cell, plain_rows
from scorepad.leagues.standings.table import standings

from ..reading.names import unguarded
from ..reading.tables.own import HEADINGS
from .records import computers_in

Value = Cell | datetime.date
Rows = Iterable[Sequence[Value]]

_WIDE = {"match id": 14, "date": 12, "player": 24}


def match_rows(league: League) -> Iterator[Sequence[Value]]:
    """A row for each player of each match that counts."""
    yield HEADINGS
    matches = (
        Match.objects.filter(entry__in=league.entries.counted())
        .order_by("entry__day", "entry__position")
        .prefetch_related("seats__player__merged_into", "rounds__scores")
    )
    for match in matches.iterator(chunk_size=500):
        seats = list(match.seats.all())
        scored = bool(match.rounds.all()) or results.given_result(seats)[0] is not None
        for seat in seats:
            yield [
                match.record_id,
                match.played_on,
                seat.player.person.name,
                plain_number(seat.total) if scored else None,
                seat.place,
                match.rated,
                _details(match) if seat is seats[0] else None,
            ]


def _details(match: Match) -> str | None:
    """What the standings need beyond totals and places, in the notation of records."""
    seats = list(match.seats.all())
    counted = [scored for scored in results.scored_rounds(match, seats) if scored[0].counts]
    record = Record((), match.rules, tuple(results.outcome_from(*scored) for scored in counted))
    details = record_to_json(replace(record, finished_early=match.finished_early))
    details["computers"] = computers_in(match)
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
