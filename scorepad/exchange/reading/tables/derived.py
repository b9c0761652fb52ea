"""Columns of numbers that are nobody's scores: running numbers, sums, and tables at the side."""

from collections.abc import Callable
from itertools import pairwise
from statistics import fmean

from django.utils.translation import gettext as _

from games.web.text import name_key

from ..cells import words
from ..cells.numbers import number_in
from ..understood import Column, Role
from .headings import Table

_ROWS_JUDGED = 60
_FORMULAS: list[Callable[[list[float]], float]] = [
    sum,
    max,
    min,
    len,
    fmean,
    lambda scores: max(scores) - min(scores),
    lambda scores: scores[0] - scores[1],
]


def ignore_derived(table: Table) -> None:
    players = table.having(Role.PLAYER)
    rows = table.rows[:_ROWS_JUDGED]
    numbers = {column.key: [number_in(row[column.index]) for row in rows] for column in players}
    before: list[Column] = []
    for number, column in enumerate(players, start=1):
        if len(before) + len(players) - number < 2:
            pass  # Without this column, there would be no match.
        elif (not before or not column.heading) and _counts_up(column, table):
            column.reason = _("It only numbers the rows.")
        elif _stands_apart(column, before, table):
            column.reason = _("It stands apart from the scores.")
        elif _is_worked_out(column, before, numbers):
            column.reason = _("It is worked out from the other columns.")
        if column.reason:
            column.role = Role.IGNORED
        else:
            before.append(column)


def _counts_up(column: Column, table: Table) -> bool:
    """By ones, from the top to the bottom; or from 1, starting again each evening."""
    cells = (number_in(row[column.index]) for row in table.rows)
    values = [number for number in cells if number is not None]
    if len(values) < max(3, len(table.rows) / 2):
        return False
    steps = {later - earlier for earlier, later in pairwise(values) if later != 1}
    from_the_start = values[0] in (0, 1) and max(values) > 2 and steps <= {0, 1}
    return from_the_start or (len(values) >= 5 and min(values) > 1 and steps == {1})


def _stands_apart(column: Column, before: list[Column], table: Table) -> bool:
    """Past an empty column, with no name or with one that was used already."""
    name = name_key(column.heading)
    if len(before) < 2 or (name and name not in {other.key for other in before}):
        return False
    used = {other.index for other in table.columns}
    between = range(before[0].index, column.index)
    return any(index not in used and table.header[index] == "" for index in between)


def _is_worked_out(
    column: Column, before: list[Column], numbers: dict[str, list[float | None]]
) -> bool:
    parts = set(words.plain(column.heading).split())
    if len(parts) > 1 and parts & (words.SUMMARY | words.PLACE | words.WINNER):
        return True  # "North total", "North rank"
    rows = []
    for place, value in enumerate(numbers[column.key]):
        if value is None:
            continue
        scores = [score for other in before if (score := numbers[other.key][place]) is not None]
        if len(scores) > 1:
            rows.append((value, scores))
    # Few or small numbers agree with a formula by chance.
    if len(rows) < 3 or max(abs(score) for _value, scores in rows for score in scores) < 10:
        return False
    return any(
        all(abs(formula(scores) - value) < 0.051 for value, scores in rows) for formula in _FORMULAS
    )
