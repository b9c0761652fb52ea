"""The values in a table's cells, or a refusal that names the row, the column and the value."""

import datetime
import re

from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.record_json import MAX_TOTAL
from games.web.text import digits

from ..cells import words
from ..cells.dates import date_in, date_order
from ..cells.numbers import ascii_text, decimal_mark, number_in
from ..files.grid import Row, text_of
from ..understood import Choices, Column, Reading, Role, Unreadable, column_letter, shorten
from .headings import Table

_ORDINAL = re.compile(r"=?(\d{1,3})(?:st|nd|rd|th|\.|=)?", re.ASCII | re.IGNORECASE)
_DITTO = ('"', "''", "〃", "”", "same", "ditto")


def bad_cell(row: Row, column: Column, cause: str, option: str = "") -> Unreadable:
    """`cause` is a sentence with a place for the value."""
    if row.spot.sideways:
        line = _("row %(number)s") % {"number": digits(column.index + 1)}
    else:
        line = _("column %(letter)s") % {"letter": column_letter(column.index)}
    if column.heading:
        line = f"{line} ({shorten(column.heading)})"
    said = cause % {"value": shorten(text_of(row[column.index]))}
    message = _("In %(row)s, %(column)s: %(cause)s")
    return Unreadable(message % {"row": row.spot, "column": line, "cause": said}, option, row.spot)


class Values:
    """Reads cells in the one way that suits the whole file."""

    def __init__(self, tables: list[Table], choices: Choices, reading: Reading) -> None:
        self.choices, self.reading = choices, reading
        self.order = date_order(_cells(tables, Role.DATE), choices, reading)
        scores = _cells(tables, Role.PLAYER, Role.SCORE)
        self.decimal = decimal_mark(scores, choices.decimal, reading) if reading.typed else ""
        self.today = timezone.localdate()

    def wanted(self, table: Table) -> list[Row]:
        """Without the rows left out on request, whose dates still hold for the rows below."""
        if not self.choices.skip:
            return table.rows
        return [
            row for row in table.rows if not self.reading.skips(row.spot, self.choices, row.text)
        ]

    def is_empty(self, row: Row, column: Column) -> bool:
        cell = row[column.index]
        return cell == "" or (isinstance(cell, str) and words.is_dash(cell))

    def is_absent(self, row: Row, column: Column) -> bool:
        """Empty, or a word for not playing."""
        if self.is_empty(row, column):
            return True
        cell = row[column.index]
        if isinstance(cell, str) and (words.is_absent(cell) or cell in ("x", "X")):
            message = _("“%(value)s” was read as “did not play”.")
            self.reading.warn(message % {"value": cell}, row.spot)
            return True
        return False

    def score(self, row: Row, column: Column) -> float:
        score = number_in(row[column.index], self.decimal)
        if score is None:
            raise bad_cell(row, column, _("“%(value)s” is not a number."))
        if abs(score) > MAX_TOTAL:
            raise bad_cell(row, column, _("“%(value)s” is too large for a score."))
        return score

    def place(self, row: Row, column: Column) -> int:
        place = place_in(row[column.index])
        if place is None:
            raise bad_cell(row, column, _("“%(value)s” is not a place, such as 1 or 2."))
        return place

    def won(self, row: Row, column: Column) -> bool:
        mark = mark_in(row[column.index])
        if mark is None:
            raise bad_cell(row, column, _("“%(value)s” says neither won (1) nor lost (0)."))
        return mark

    def dates(self, table: Table, scored: set[int]) -> dict[int, datetime.date]:
        """By row number. A row without a date takes the one above; the first, the one below."""
        column = table.first(Role.DATE)
        if column is None:
            return {}
        written = [self._date(row, column, row.spot.row in scored) for row in table.rows]
        latest = next(filter(None, written), None)
        dates: dict[int, datetime.date] = {}
        seen = False
        for row, date in zip(table.rows, written, strict=True):
            latest, seen = date or latest, seen or bool(date)
            if latest:
                dates[row.spot.row] = latest
            if latest and not date and row.spot.row in scored:
                above = _("A row with no date took the date above it.")
                below = _("A row with no date, and none above it, took the first date below.")
                self.reading.warn(above if seen else below, row.spot)
        return dates

    def _date(self, row: Row, column: Column, needed: bool) -> datetime.date | None:
        cell = row[column.index]
        if self.is_empty(row, column) or cell in _DITTO:
            return None
        date = date_in(cell, self.order, self.choices.year)
        if date is None and needed:
            if any(date_in(cell, order, self.choices.year) for order in ("dmy", "mdy")):
                cause = _("“%(value)s” does not have its day and month in the order of the rest.")
                raise bad_cell(row, column, cause, "dates")
            raise bad_cell(row, column, _("“%(value)s” is not a date."))
        if date and needed and date > self.today + datetime.timedelta(days=1):
            self.reading.warn(_("A date lies in the future."), row.spot)
        return date


def place_in(cell: str | float) -> int | None:
    number = number_in(cell)
    if number is None and (found := _ORDINAL.fullmatch(ascii_text(text_of(cell)))):
        number = float(found[1])
    return int(number) if number and number.is_integer() and 0 < number < 1000 else None


def mark_in(cell: str | float) -> bool | None:
    number = number_in(cell)
    return words.mark_of(text_of(cell if number is None else number))


def _cells(tables: list[Table], *roles: Role) -> list[str | float]:
    """The different cells of these columns, in the order met."""
    cells: dict[str | float, None] = {}
    for table in tables:
        for column in table.columns:
            if column.role in roles:
                cells |= dict.fromkeys(row[column.index] for row in table.rows)
    return list(cells)
