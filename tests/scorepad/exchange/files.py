"""Score files for tests, and short ways to say what was read from them."""

import io
from pathlib import Path

import openpyxl

from games.engine.record_json import plain_number
from scorepad.exchange.reading.read import read_file
from scorepad.exchange.reading.understood import Choices

SHEETS = Path(__file__).parent / "sheets"

CLEAN = """\
Date,North,East,South
2025-01-19,155,40,
2025-01-19,0,-20,170
2025-02-03,,1250,12.5
"""
# Each match from first place to last. Players who are level have "=" between them.
CLEAN_MATCHES = [
    "2025-01-19 North 155 > East 40",
    "2025-01-19 South 170 > North 0 > East -20",
    "2025-02-03 East 1250 > South 12.5",
]


def read(content, **choices):
    return read_file(content.encode() if isinstance(content, str) else content, Choices(**choices))


def matches_in(content, **choices):
    reading = read(content, **choices)
    assert reading.problem is None, reading.problem
    return [_describe(found) for found in reading.found]


def problem_in(content, **choices):
    reading = read(content, **choices)
    assert reading.found == []
    return reading.problem


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _describe(found):
    text, previous = str(found.record.date), None
    for seat in sorted(range(len(found.places)), key=lambda seat: found.places[seat]):
        text += " " if previous is None else " = " if previous == found.places[seat] else " > "
        text += found.record.players[seat]
        text += f" {plain_number(found.totals[seat])}" if found.totals else ""
        previous = found.places[seat]
    return text
