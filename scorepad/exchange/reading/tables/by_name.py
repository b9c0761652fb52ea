"""The layouts with names in the cells: a row for each player, or several names in a row."""

import re

from django.utils.translation import gettext as _

from games.engine.record_json import MAX_RESULT_PLAYERS

from ..cells import words
from ..cells.dates import date_in
from ..cells.numbers import number_in
from ..files.grid import Row, text_of
from ..names import checked_names, exact_key, loose_key, unguarded
from ..results import Result
from ..understood import Column, Role, Spot, Unreadable
from .by_column import Matches
from .headings import Table
from .values import Values, bad_cell, mark_in
from .winners import mark_winners, names_in


def has_a_row_a_player(table: Table) -> bool:
    names, winner = table.having(Role.NAME), table.first(Role.WINNER)
    if len(names) != 1 or not winner or _holds_marks(winner):
        return len(names) == 1
    # "Winner, Loser" is a row a match, and so is "Players, Winner".
    return len(table.having(Role.SCORE)) == 1 and words.plain(names[0].heading) not in words.LOSER


def read_row_a_player(table: Table, values: Values) -> Matches:
    """Each match with its first row."""
    name = table.having(Role.NAME)[0]
    winner = table.first(Role.WINNER)
    key_of = loose_key if values.reading.typed else exact_key
    groups: dict[object, tuple[Row, list[Result]]] = {}
    matches: Matches = []
    # A row left out on request takes its whole match with it.
    dropped: set[Spot] = set()
    for label, row in _labelled(table, values):
        skipped = values.reading.skips(row.spot, values.choices, row.text)
        result = Result(text_of(row[name.index])) if skipped else _result(row, table, name, values)
        if result is None:
            values.reading.leave_out(row.spot, _("It holds no scores."), row.text)
            continue
        group = groups.get(label)
        if group and any(key_of(other.name) == key_of(result.name) for other in group[1]):
            if skipped:
                continue
            if table.first(Role.MATCH) and not _shared_labels(table):
                raise bad_cell(row, name, _("%(value)s is in this match twice."))
            message = _(
                "Nothing numbers the matches, so a new one starts where a name comes again."
            )
            values.reading.warn(message, row.spot)
            group = None
        if group is None:
            group = groups[label] = (row, [])
            matches.append(group)
        group[1].append(result)
        if skipped:
            dropped.add(group[0].spot)
        if len(group[1]) > MAX_RESULT_PLAYERS:
            checked_names([other.name for other in group[1]], row.spot, typed=False)
    if dropped:
        values.reading.warn(_("A row that is left out takes the rest of its match with it."))
        matches = [match for match in matches if match[0].spot not in dropped]
    if winner and not _holds_marks(winner):
        return [(row, mark_winners(row, winner, results)) for row, results in matches]
    return matches


def read_names_in_a_row(table: Table, values: Values) -> Matches:
    """Such as "Player 1, Score 1, Player 2, Score 2", "Winner, Loser" or "Players, Winner"."""
    names, scores = table.having(Role.NAME), table.having(Role.SCORE)
    winner = table.first(Role.WINNER)
    # The winner is one of the seats, unless the other columns name everybody.
    seats = names
    if winner and len(scores) == len(names) + 1:
        seats = sorted([winner, *names], key=lambda column: column.index)
    if scores and len(scores) != len(seats):
        raise Unreadable(_("Each column of names needs one column of scores."), "ignore")
    matches = []
    for row in values.wanted(table):
        if scores:
            results = _pairs(row, seats, scores, values)
        else:
            results = [Result(name) for column in names for name in names_in(row, column)]
        if winner and results:
            if not scores and _winner_stands_alone(names):
                listed = {loose_key(result.name) for result in results}
                results += [Result(n) for n in names_in(row, winner) if loose_key(n) not in listed]
            results = mark_winners(row, winner, results)
        matches.append((row, results))
    return matches


def _winner_stands_alone(names: list[Column]) -> bool:
    return len(names) == 1 or not any("1" in words.plain(column.heading) for column in names)


def _pairs(row: Row, names: list[Column], scores: list[Column], values: Values) -> list[Result]:
    results = []
    for name, score in zip(names, scores, strict=True):
        scored = not values.is_absent(row, score)
        if not values.is_empty(row, name):
            total = values.score(row, score) if scored else None
            results.append(Result(unguarded(text_of(row[name.index])), total))
        elif scored:
            raise bad_cell(row, score, _("The score “%(value)s” has no name beside it."))
    return results


def _holds_marks(column: Column) -> bool:
    return all(mark_in(cell) is not None or words.is_dash(cell) for cell in column.examples)


def _result(row: Row, table: Table, name: Column, values: Values) -> Result | None:
    score, place, winner = (
        column if column and not values.is_empty(row, column) else None
        for column in map(table.first, (Role.SCORE, Role.PLACE, Role.WINNER))
    )
    if score and values.is_absent(row, score):
        score = None
    if winner and not _holds_marks(winner):
        winner = None
    if values.is_empty(row, name):
        if score and any(letter.isdigit() for letter in text_of(row[score.index])):
            raise bad_cell(row, score, _("The score “%(value)s” has no name beside it."))
        return None
    if not (score or place or winner) and table.first(Role.SCORE):
        return None
    return Result(
        unguarded(text_of(row[name.index])),
        values.score(row, score) if score else None,
        values.place(row, place) if place else None,
        bool(winner and values.won(row, winner)),
    )


def _shared_labels(table: Table) -> bool:
    """Whether the numbering is of evenings or tables, each of which may hold several matches."""
    return all(words.plain(column.heading) in words.SITTING for column in table.having(Role.MATCH))


def _labelled(table: Table, values: Values) -> list[tuple[object, Row]]:
    """Each row with what it shares with the rest of its match. Merged cells are filled down."""
    for column in table.having(Role.MATCH):
        cells = [row[column.index] for row in table.rows]
        if len(set(cells)) == len(cells) > 2:
            column.role, column.reason = Role.IGNORED, _("It only numbers the rows.")
    numbering = table.having(Role.MATCH)
    columns = numbering + table.having(Role.DATE)[:1]
    gaps = table.rows[-1].spot.row - table.rows[0].spot.row >= len(table.rows)
    if not columns and not gaps:
        message = _("Nothing says which rows make one match. Add a column of dates or numbers.")
        raise Unreadable(message)
    labelled: list[tuple[object, Row]] = []
    label: list[object] = [""] * len(columns)
    block = previous = 0
    for row in table.rows:
        label = [
            above if values.is_empty(row, column) else _label(row, column, bool(numbering), values)
            for column, above in zip(columns, label, strict=True)
        ]
        # Without numbers, an empty row ends a match too.
        block += not numbering and row.spot.row > previous + 1
        previous = row.spot.row
        labelled.append(((block, *label), row))
    return labelled


def _label(row: Row, column: Column, numbered: bool, values: Values) -> object:
    """The same for every spelling. Without numbers, a time of day tells matches apart too."""
    cell = row[column.index]
    if column.role == Role.DATE:
        times = [] if numbered else re.findall(r"\d+:[\d:]+", text_of(cell))
        return (date_in(cell, values.order, values.choices.year) or cell, *times)
    if not values.reading.typed:
        return cell
    number = number_in(cell)
    if number is None and (text_of(cell).startswith("#") or words.is_absent(text_of(cell))):
        number = number_in(text_of(cell).lstrip("#"))
        if number is None and row.spot.key not in values.choices.skip:
            raise bad_cell(row, column, _("“%(value)s” does not say which match this is."))
    return loose_key(text_of(cell)) if number is None else number
