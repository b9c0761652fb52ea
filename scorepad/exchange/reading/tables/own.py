"""The table that this site exports, whose extra columns bring back ids, rules and rounds."""

import json
from dataclasses import replace

from django.utils.translation import gettext as _

from games.engine.errors import RummyError
from games.engine.record import replay
from games.engine.record_json import FORMAT, record_from_json
from games.web.text import tidy

from ..cells.words import mark_in
from ..documents.extras import extras_in
from ..files.grid import Row, text_of
from ..names import unguarded
from ..understood import Column, Found, Reading, Role
from .headings import Table

_COLUMNS = {
    "match id": Role.MATCH,
    "date": Role.DATE,
    "player": Role.NAME,
    "score": Role.SCORE,
    "place": Role.PLACE,
    "rated": None,
    "details": None,
}
HEADINGS = list(_COLUMNS)


def is_own(table: Table) -> bool:
    return table.header.cells[: len(HEADINGS)] == HEADINGS


def set_columns(table: Table) -> None:
    """Nothing is guessed here, so a player called Total is a player."""
    table.columns = [
        Column(index, heading, heading, role=role, chosen=True)
        for index, (heading, role) in enumerate(_COLUMNS.items())
        if role
    ]


def with_details(found: Found, row: Row, reading: Reading) -> Found:
    """`row` is the match's first. Scores that were edited since count for more than its rounds."""
    cells = dict(zip(HEADINGS, map(text_of, row.cells), strict=False))
    record = replace(
        found.record,
        id=tidy(unguarded(cells["match id"]))[:100] or None,
        rated=mark_in(cells.get("rated", "")),
    )
    if details := cells.get("details"):
        try:
            data = {**json.loads(details), "format": FORMAT, "players": list(record.players)}
            told = record_from_json(data)
            full = replace(
                record, rules=told.rules, rounds=told.rounds, finished_early=told.finished_early
            )
            found = found._replace(extras=extras_in(data, record))
            replay(full)
            record = full
        except (RummyError, ValueError, TypeError, RecursionError):
            reading.warn(_("The rounds no longer fit the scores, and were left out."), found.spot)
    return found._replace(record=record)
