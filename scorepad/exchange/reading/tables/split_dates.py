"""Dates kept in three columns: day, month and year."""

from ..cells import words
from ..cells.numbers import is_number
from ..files.grid import Row, text_of
from .headings import Table, date_headings


def join_date_columns(table: Table) -> None:
    """Put the whole date in the day's column. An empty month or year is the one above."""
    headings = [words.plain(text_of(cell)) for cell in table.header.cells]
    found = [
        next((index for index, heading in enumerate(headings) if heading in part), None)
        for part in (words.DAY, words.MONTH, words.YEAR)
    ]
    day, month, year = found
    if day is None or month is None or year is None or date_headings(table.header):
        return
    the_month = the_year = ""
    for number, row in enumerate(table.rows):
        the_month, the_year = text_of(row[month]) or the_month, text_of(row[year]) or the_year
        if is_number(row[day]):
            cells = list(row.cells)
            cells[day] = f"{the_year}-{the_month}-{text_of(row[day])}"
            table.rows[number] = Row(row.spot, cells)
