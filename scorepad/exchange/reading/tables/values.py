"""The values in a table's cells, or a refusal that names the row, the column and the value."""

import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.record_json import MAX_TOTAL
from games.web.text import digits

from ..cells import words
from ..cells.dates import date_in, date_order, years_of
from ..cells.numbers import decimal_mark, is_fault, number_in, place_in
from ..files.grid import Row, text_of
from ..understood import Choices, Column, Reading, Role, Spot, Unreadable, shorten
from .headings import Table

_DITTO = ('"', "''", "〃", "”", "same", "ditto")


def bad_cell(row: Row, column: Column, cause: str, option: str = "") -> Unreadable:
    """`cause` is a sentence with a place for the value."""
    line = str(Spot(column.index + 1, sideways=not row.spot.sideways))
    if column.heading:
        line = f"{line} ({shorten(column.heading)})"
    if is_fault(row[column.index]) and text_of(row[column.index]).startswith("="):
        cause = _("The formula “%(value)s” has no saved value. Open the file and save it again.")
    said = cause % {"value": shorten(text_of(row[column.index]))}
    message = _("In %(row)s, %(column)s: %(cause)s")
    return Unreadable(message % {"row": row.spot, "column": line, "cause": said}, option, row.spot)


class Values:
    """Reads cells in the one way that suits the whole file."""

    def __init__(self, tables: list[Table], choices: Choices, reading: Reading) -> None:
        self.choices, self.reading = choices, reading
        self.order = date_order(_cells(tables, Role.DATE), choices, reading)
        scores = _cells(tables, Role.PLAYER, Role.SCORE, Role.TOTAL)
        self.decimal = decimal_mark(scores, choices.decimal, reading) if reading.typed else ""
        self.today = timezone.localdate()
        self._undated: set[Spot] = set()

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

    def text(self, row: Row, column: Column) -> str:
        if self.reading.typed and is_fault(row[column.index]):
            raise bad_cell(row, column, _("“%(value)s” is a spreadsheet's error."))
        return "" if self.is_empty(row, column) else text_of(row[column.index])

    def score(self, row: Row, column: Column, part: str = "") -> float:
        score = number_in(part or row[column.index], self.decimal)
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
        mark = words.mark_in(row[column.index])
        if mark is None:
            raise bad_cell(row, column, _("“%(value)s” says neither won (1) nor lost (0)."))
        return mark

    def dates(self, table: Table) -> dict[Spot, datetime.date]:
        """A row without a date takes the one above; the first, the one below."""
        column = table.first(Role.DATE)
        if column is None:
            return {}
        rows = table.rows
        if table.passed_over:
            rows = sorted(rows + table.passed_over, key=lambda row: row.spot)
        cells = [row[column.index] for row in rows]
        years = years_of(cells, self.order, self.choices.year)
        if len(set(years)) > 1:
            message = _("The dates run past New Year, so they were put in %(first)s to %(last)s.")
            span = {"first": digits(self.choices.year), "last": digits(max(filter(None, years)))}
            self.reading.warn(message % span)
        written = [date_in(cell, self.order, year) for cell, year in zip(cells, years, strict=True)]
        self._undated = {row.spot for row, date in zip(rows, written, strict=True) if not date}
        self._first_dated = next((r.spot for r in rows if r.spot not in self._undated), Spot(0))
        latest = next(filter(None, written), None)
        dates = {}
        for row, date in zip(rows, written, strict=True):
            if latest := date or latest:
                dates[row.spot] = latest
        return dates

    def check_date(self, row: Row, column: Column, date: datetime.date | None) -> None:
        """Only a row that holds a result needs a good one."""
        cell = row[column.index]
        if row.spot not in self._undated:
            if date and date > self.today + datetime.timedelta(days=1):
                self.reading.warn(_("A date lies in the future."), row.spot)
        elif self.is_empty(row, column) or cell in _DITTO:
            if date:
                above = _("A row with no date took the date above it.")
                below = _("A row with no date, and none above it, took the first date below.")
                self.reading.warn(above if row.spot > self._first_dated else below, row.spot)
        elif any(date_in(cell, order, self.choices.year) for order in ("dmy", "mdy")):
            cause = _("“%(value)s” does not have its day and month in the order of the rest.")
            raise bad_cell(row, column, cause, "dates")
        else:
            raise bad_cell(row, column, _("“%(value)s” is not a date."))


def _cells(tables: list[Table], *roles: Role) -> list[str | float]:
    """The different cells of these columns, in the order met."""
    cells: dict[str | float, None] = {}
    for table in tables:
        for column in table.columns:
            if column.role in roles:
                cells |= dict.fromkeys(row[column.index] for row in table.rows)
    return list(cells)
