"""Dates as people write them, in the Gregorian calendar or the Persian one."""

import datetime
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

import jdatetime
from dateutil.parser import parserinfo
from django.utils.translation import gettext as _

from games.web.text import day

from ..understood import Ambiguous, Choices, Reading
from .months import Month, month_named
from .numbers import ascii_text, number_in
from .words import plain

ORDERS = ("dmy", "mdy", "ymd", "persian")

_TIME = re.compile(
    r"(?:T|\b)\d{1,2}:\d\d(:\d\d([.,]\d+)?)? ?([ap]\.?m\.?)? ?(Z|(GMT|UTC)?[+-][\d:]+( \(.*)?)?",
    re.IGNORECASE,
)
_NUMERIC = re.compile(r"(\d{1,4}) ?([-/. ,年년]) ?(\d{1,2}) ?(?:\2|[月월]) ?(\d{1,4})", re.ASCII)
_YEARLESS = re.compile(r"(\d{1,2})[-/.](\d{1,2})\.?", re.ASCII)
_COMPACT = re.compile(r"((?:1[349]|20)\d\d)(\d\d)(\d\d)", re.ASCII)
# Spreadsheets count days from here. The range is 1954 to 2064.
_SERIAL_START, _SERIALS = datetime.date(1899, 12, 30), range(20_000, 60_000)
_PERSIAN_YEARS, _YEARS = range(1300, 1500), range(1900, 2101)
_CENTURY = parserinfo()


class _Written(NamedTuple):
    """A date's numbers in the order written, and its month if that is a word."""

    numbers: tuple[int, ...]
    month: Month | None = None

    @property
    def has_year(self) -> bool:
        return len(self.numbers) == (2 if self.month else 3)


@lru_cache(maxsize=8192)
def _written(cell: str | float) -> _Written | None:
    if isinstance(cell, str) and (len(cell) > 120 or not re.search(r"\d", cell)):
        return None
    number = number_in(cell) or 0
    if int(number) in _SERIALS:
        return _Written((_SERIAL_START + datetime.timedelta(int(number))).timetuple()[:3])
    if seconds := next((s for s in (number, number / 1000) if 1e9 <= s < 2e9), None):
        return _Written(datetime.datetime.fromtimestamp(seconds, datetime.UTC).timetuple()[:3])
    text = _TIME.sub(" ", ascii_text(cell)).strip() if isinstance(cell, str) else f"{cell:.0f}"
    if found := _COMPACT.fullmatch(text) or _YEARLESS.fullmatch(text):
        return _Written(tuple(map(int, found.groups())))
    numbers = tuple(map(int, re.findall("[0-9]+", text)))
    if len(numbers) == 3:
        return _Written(numbers) if _NUMERIC.search(text) else None
    if len(numbers) not in (1, 2):
        return None
    months = [month for word in plain(text).split() if (month := month_named(word))]
    # The last, because a weekday before it may look like one: "mar. 3 juin".
    return _Written(numbers, months[-1]) if months else None


def looks_like_date(cell: str | float) -> bool:
    """True only of text that could be nothing else: not of a bare number."""
    return number_in(cell) is None and _written(cell) is not None


def could_be_date(cell: str | float) -> bool:
    return _written(cell) is not None


def date_in(cell: str | float, order: str, year: int | None = None) -> datetime.date | None:
    written = _written(cell)
    if written is None or not (written.has_year or year):
        return None
    numbers = written.numbers if written.has_year else (*written.numbers, year or 0)
    if written.month:
        the_day, the_year = numbers[::-1] if numbers[0] > 31 else numbers
        return _date(the_year, written.month.number, the_day, written.month.persian)
    first, second, third = numbers
    if first > 31 or (order in ("ymd", "persian") and third <= 31):
        return _date(first, second, third, persian=order == "persian" and first < 100)
    if order == "mdy" and third not in _PERSIAN_YEARS:
        return _date(third, first, second)
    return _date(third, second, first)


@lru_cache(maxsize=8192)
def _date(year: int, month: int, the_day: int, persian: bool = False) -> datetime.date | None:
    if year < 100:
        year = year + (1400 if year < 50 else 1300) if persian else _CENTURY.convertyear(year)
    try:
        if year in _PERSIAN_YEARS:
            date: datetime.date = jdatetime.date(year, month, the_day).togregorian()
            return date
        return datetime.date(year, month, the_day) if year in _YEARS and not persian else None
    except (ValueError, OverflowError):
        return None


def date_order(cells: Iterable[str | float], choices: Choices, reading: Reading) -> str:
    """The order of day, month and year that fits all of a file's dates."""
    written = {cell: parts for cell in dict.fromkeys(cells) if (parts := _written(cell))}
    for cell, parts in written.items():
        if not parts.has_year:
            if not choices.year:
                raise Ambiguous(_("In which year was “%(value)s”?") % {"value": cell}, "year")
            reading.settled["year"] = str(choices.year)
    meanings = {order: [date_in(cell, order, choices.year) for cell in written] for order in ORDERS}
    if all(dates == meanings["dmy"] for dates in meanings.values()):
        return "dmy"
    order = choices.dates or _only_order(list(written), meanings, reading)
    reading.settled["dates"] = order
    return order


def years_of(cells: list[str | float], order: str, year: int | None) -> list[int | None]:
    """A year for each date that has none: `year` for the earliest, and the next after New Year."""
    yearless = [i for i, cell in enumerate(cells) if (at := _written(cell)) and not at.has_year]
    # Both are leap years, in the calendar of each.
    leap = 1403 if year in _PERSIAN_YEARS else 2024
    days = [(i, date.toordinal()) for i in yearless if (date := date_in(cells[i], order, leap))]
    readings = []
    for run in (days, days[::-1]) if days and year else ():
        falls = [earlier - later for (_i, earlier), (_j, later) in pairwise(run)]
        turns = [0, *accumulate(int(fall > 60) for fall in falls)]
        span = run[-1][1] - run[0][1] + 366 * turns[-1]
        # A row that was written down late falls back too, but by less.
        if 0 <= span < 366 or (turns[-1] and all(fall > 240 for fall in falls if fall > 0)):
            readings.append((span, [(i, turn) for (i, _day), turn in zip(run, turns, strict=True)]))
    later = dict(min(readings)[1]) if readings else {}
    return [year and year + later.get(index, 0) for index in range(len(cells))]


def _only_order(
    cells: list[str | float], meanings: dict[str, list[datetime.date | None]], reading: Reading
) -> str:
    failures = {order: dates.count(None) for order, dates in meanings.items()}
    fitting = [order for order in ORDERS if failures[order] == min(failures.values())]
    first = fitting[0]
    # Year-first is rare, so it is a rival only where it brings the dates closer together.
    rivals = [first] + [
        order
        for order in fitting[1:]
        if meanings[order] != meanings[first]
        and (order == "mdy" or _span(meanings[order]) < _span(meanings[first]))
    ]
    if len(rivals) == 1 and first != "ymd":
        return first
    if first == "ymd":
        rivals = fitting
    readings = zip(cells, *(meanings[order] for order in rivals), strict=True)
    doubt = next((row for row in readings if None not in row and len(set(row[1:])) > 1), None)
    if doubt is None:
        return first
    example, *dates = doubt
    if rivals == ["dmy", "mdy"] and "." in str(example)[:3]:
        message = _("“%(value)s” was read day first, as dates with dots are: %(date)s.")
        reading.warn(message % {"value": example, "date": day(dates[0])})
        return "dmy"
    answers = {order: day(date) for order, date in zip(rivals, dates, strict=True)}
    raise Ambiguous(_("Which day is “%(value)s”?") % {"value": example}, "dates", answers)


def _span(dates: list[datetime.date | None]) -> int:
    days = [date.toordinal() for date in dates if date]
    return max(days, default=0) - min(days, default=0)
