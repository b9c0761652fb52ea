"""The order in which roles are proposed, and those that a column shows by itself."""

from dataclasses import replace

from django.utils.translation import gettext as _

from ..cells import words
from ..cells.dates import could_be_date
from ..cells.lists import names_in
from ..files.grid import text_of
from ..names import loose_key
from ..tables import summaries
from ..tables.headings import Table
from ..tables.seats import name_columns
from ..understood import Choices, Column, Reading, Role
from . import figures, numbering, people, players, scales

_ROWS_JUDGED = 300


def game_column(table: Table, choices: Choices) -> Column | None:
    for column in table.having(Role.GAME) + table.free("text"):
        names = {text_of(cell) for cell in column.cells}
        ours = any(set(words.plain(name).split()) & words.GAMES for name in names)
        ours = ours and (column.topic == "match" or len(names) < len(column.cells))
        worded = all(len(name) > 1 and not any(map(str.isdigit, name)) for name in names)
        worded = worded and not all(names_in(name)[1:] for name in names)
        named = ours or loose_key(choices.game) in column.names
        if (
            column.chosen
            or (named and column.topic != "note")
            or (worded and column.topic == "match")
        ):
            return column
    return None


def propose_roles(whole: Table, choices: Choices, reading: Reading) -> None:
    def sample() -> Table:
        rows = [row for row in whole.rows[:_ROWS_JUDGED] if row.spot.key not in choices.skip]
        return replace(whole, rows=rows)

    table = sample()
    _leave_aside(table)
    _propose_date(table)
    people.propose(table)
    if names := name_columns(table):
        numbering.propose(table, names, whole)
        figures.propose(table, names)
    else:
        if not choices.players:
            players.propose(table)
        summaries.drop_unlabelled(whole, choices, reading)
        scales.doubt_odd_players(table := sample())
        numbering.propose(table, table.having(Role.PLAYER, Role.TOTAL), whole)
        players.propose_flags(table)
        for column in table.free("number") if choices.players else []:
            column.propose(Role.IGNORED, _("It is not among the players named."))
    figures.propose_totals(table)
    for column in table.free("text"):
        remarks = {cell for cell in map(text_of, column.cells) if len(cell.split()) > 2}
        if column.topic == "note" or (not column.topic and len(remarks) > len(column.cells) / 3):
            column.propose(Role.NOTE)


def _leave_aside(table: Table) -> None:
    """Past an empty column, a second table may stand: the standings, say."""
    used = {column.index for column in table.columns}
    for count, column in enumerate(table.columns):
        left, right = table.columns[:count], table.columns[count:]
        gap = left and column.index - 1 not in used and table.header[column.index - 1] == ""
        if gap and sum(other.kind in ("number", "mark") for other in left) > 1:
            short = max(len(c.cells) for c in right) < max(len(c.cells) for c in left) / 2
            listed = column.kind == "text" and column.topic not in ("winner", "note") and right[1:]
            if ":" in column.key or column.topic == "name" or (listed and short):
                for other in right:
                    other.propose(Role.IGNORED, _("It stands apart from the scores."))


def _propose_date(table: Table) -> None:
    def weight(column: Column) -> tuple[bool, ...]:
        dated = sum(map(could_be_date, column.cells)) >= len(column.cells) / 2
        headed = words.topic_of(column.heading) == "date"
        # Bare numbers and "3/4" need their heading, or to come first.
        long = column.kind == "figures" or all(len(text_of(cell)) >= 5 for cell in column.cells)
        leading = long and column is table.columns[0] and column.topic in ("", "name")
        return column.kind == "date" or (dated and (headed or leading)), headed

    columns = table.free("date", "text", "figures") + table.free("number")
    if columns and not table.first(Role.DATE) and any(weight(best := max(columns, key=weight))):
        best.propose(Role.DATE)
