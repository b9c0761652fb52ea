"""The layout with a row for each match and a column for each player."""

from itertools import pairwise

from django.utils.translation import gettext as _

from games.engine.scoring import places_by

from ..cells import words
from ..cells.numbers import is_meant_as_number, is_number, number_in
from ..files.grid import Row, text_of
from ..names import loose_key
from ..results import Result
from ..understood import Ambiguous, Column, Role
from .headings import Table
from .values import Values, bad_cell, mark_in, place_in
from .winners import mark_winners

Matches = list[tuple[Row, list[Result]]]


def read_by_column(table: Table, values: Values) -> Matches:
    players = table.having(Role.PLAYER)
    _check_names(table, players)
    filled = [
        (row, [c for c in players if row[c.index] != "" and not values.is_empty(row, c)])
        for row in values.wanted(table)
    ]
    # A row of words alone, such as "cancelled", is a remark and not a mistake.
    played = [(row, used if _has_result(row, used) else []) for row, used in filled]
    cells = values.choices.cells or _kind_of_cells(played, values.choices.lowest_wins)
    values.reading.settled["cells"] = cells
    winner = table.first(Role.WINNER)
    matches = []
    for row, used in played:
        results = _results(row, players if used and cells == "winners" else used, cells, values)
        if winner and len(results) > 1:
            results = mark_winners(row, winner, results)
        matches.append((row, results))
    if cells == "scores":
        _warn_of_rounds(table, matches, values)
    return matches


def _check_names(table: Table, players: list[Column]) -> None:
    seen = set()
    for column in players:
        key = loose_key(column.heading)
        if not key:
            row = next(row for row in table.rows if row[column.index] != "")
            cause = _("“%(value)s” stands in a column with no name above it.")
            raise bad_cell(row, column, cause, "players")
        if key in seen:
            cause = _("Two columns have the name “%(value)s”.")
            raise bad_cell(table.header, column, cause, "players")
        seen.add(key)


def _has_result(row: Row, used: list[Column]) -> bool:
    cells = [row[column.index] for column in used]
    return any(is_meant_as_number(cell) or mark_in(cell) is not None for cell in cells)


def _results(row: Row, used: list[Column], cells: str, values: Values) -> list[Result]:
    if cells == "winners":
        return [
            Result(column.heading, won=not values.is_empty(row, column) and values.won(row, column))
            for column in used
        ]
    if cells == "wins":
        marked = [c for c in used if not words.is_absent(text_of(row[c.index]))]
        return [Result(column.heading, won=values.won(row, column)) for column in marked]
    present = [column for column in used if not values.is_absent(row, column)]
    if cells == "places":
        return [Result(column.heading, place=values.place(row, column)) for column in present]
    return [Result(column.heading, values.score(row, column)) for column in present]


def _kind_of_cells(played: list[tuple[Row, list[Column]]], lowest_wins: bool) -> str:
    rows = [
        [
            cell
            for column in used
            if not (isinstance(cell := row[column.index], str) and words.is_absent(cell))
        ]
        for row, used in played
        if used
    ]
    different = {cell for cells in rows for cell in cells}
    # One slip among ones and zeros is to be refused, not to turn them all into scores.
    numbers = {number_in(cell) for cell in different} - {None}
    if different and numbers <= {0, 1} and any(mark_in(cell) for cell in different):
        if all(len(cells) == 1 for cells in rows):
            question = _("Only the winners are marked. Did everyone play in every match?")
            answers = {"winners": _("Yes, an empty cell means “lost”"), "wins": _("No")}
            raise Ambiguous(question, "cells", answers)
        return "scores" if lowest_wins and numbers else "wins"
    if not all(map(place_in, different)):
        return "scores"
    orders = {tuple(place_in(cell) or 0 for cell in cells) for cells in rows}
    if not all(order == places_by([-place for place in order]) for order in orders):
        return "scores"
    if lowest_wins or not all(map(is_number, different)):
        return "places"
    if len(rows) > 2 and len(orders) > 1:
        question = _("Every row counts 1, 2, 3… Are these places or scores?")
        answers = {"places": _("Places: 1 is the winner"), "scores": _("Scores")}
        raise Ambiguous(question, "cells", answers)
    return "scores"


def _warn_of_rounds(table: Table, matches: Matches, values: Values) -> None:
    """A sheet of one match's rounds looks much like a sheet of matches."""
    if any(words.plain(column.heading) in words.ROUND for column in table.columns):
        values.reading.warn(_("Each row was read as a whole match, not as one round of a match."))
    scored = [{result.name: result.score or 0 for result in results} for _row, results in matches]
    rising = all(
        earlier.keys() == later.keys()
        and earlier != later
        and all(earlier[name] <= later[name] for name in later)
        for earlier, later in pairwise(scored)
    )
    if len(scored) > 4 and rising:
        values.reading.warn(_("The scores only ever rise. Check that they are not running totals."))
