"""What each column holds, going by its heading and its cells."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from games.web.text import name_key

from ..cells import words
from ..cells.dates import could_be_date, looks_like_date
from ..cells.numbers import is_meant_as_number
from ..files.grid import Cell, text_of
from ..understood import Choices, Column, Role, Unreadable, column_letter, shorten
from .derived import ignore_derived
from .headings import Table, heading_of, is_text

_CELLS_JUDGED = 300


def find_columns(table: Table, choices: Choices) -> None:
    samples: dict[int, list[Cell]] = {}
    for row in table.rows:
        for index, cell in enumerate([] if row.spot.key in choices.skip else row.cells):
            if cell != "" and len(sample := samples.setdefault(index, [])) < _CELLS_JUDGED:
                sample.append(cell)
    keys: set[str] = set()
    for index in sorted(samples):
        heading = heading_of(table.header[index])
        key = name_key(heading)
        key = key if key and key not in keys else f"{key}:{column_letter(index)}"
        keys.add(key)
        examples = [shorten(text_of(cell), 20) for cell in dict.fromkeys(samples[index])][:3]
        table.columns.append(Column(index, key, heading, examples))
        samples[index] = [cell for cell in samples[index] if not _is_nothing(cell)]
    _guess_roles(table, samples)
    if choices.players:
        _take_players(table, choices.players)
    for column in table.columns:
        if (role := choices.roles.get(column.key)) and role != column.role:
            column.role, column.reason = Role(role), ""


def check_players_exist(tables: list[Table], names: list[str]) -> None:
    headings = [heading_of(cell) for table in tables for cell in table.header.filled]
    known = {name_key(heading) for heading in headings}
    for name in names:
        if name_key(name) not in known:
            message = _("No column has the name “%(name)s”. The headings are: %(headings)s.")
            listed = shorten(", ".join(dict.fromkeys(headings)), 300)
            raise Unreadable(message % {"name": name, "headings": listed}, "players")


def _is_nothing(cell: Cell) -> bool:
    return isinstance(cell, str) and (words.is_dash(cell) or words.is_absent(cell))


def _mostly(cells: list[Cell], test: Callable[[Cell], bool]) -> bool:
    return bool(cells) and sum(map(test, cells)) >= len(cells) / 2


def _is_mark(cell: Cell) -> bool:
    return words.mark_of(text_of(cell)) is not None


def _guess_roles(table: Table, samples: dict[int, list[Cell]]) -> None:
    for column in table.columns:
        column.role = _role(column.heading, samples[column.index])
    dates = sorted(table.having(Role.DATE), key=lambda column: not words.is_heading(column.heading))
    for column in dates[1:]:
        column.role = Role.IGNORED
    players = table.having(Role.PLAYER)
    if not dates:
        # Dates as bare numbers, under no heading or under the "Player" of a sheet on its side.
        for column in table.columns[:1]:
            cells = samples[column.index]
            free = cells and words.role_of(column.heading) in (None, Role.NAME)
            if free and all(could_be_date(cell) and len(text_of(cell)) >= 5 for cell in cells):
                column.role = Role.DATE
    if not all(_mostly(samples[column.index], _is_mark) for column in table.having(Role.PLAYER)):
        # Beside real scores, a column of yes and no is somebody's tick box.
        for column in players:
            if not any(map(is_meant_as_number, samples[column.index])):
                column.role = Role.IGNORED
    ignore_derived(table)
    _settle_layout(table)
    _suspect_slips(table, samples)


def _role(heading: str, cells: list[Cell]) -> Role:
    named = words.role_of(heading)
    if not cells:
        return Role.IGNORED
    if named == Role.DATE or _mostly(cells, looks_like_date):
        return Role.DATE
    if named == Role.NAME and not _mostly(cells, is_text):
        # "Player 1" over numbers is a player. "Players" over numbers counts them.
        return Role.IGNORED if words.plain(heading) in words.NAME else Role.PLAYER
    if named == Role.SCORE and all(is_text(cell) and _is_mark(cell) for cell in cells):
        return Role.WINNER
    if named in (Role.SCORE, Role.PLACE) and not _mostly(cells, is_meant_as_number):
        return Role.IGNORED
    if named:
        return named
    if _mostly(cells, lambda cell: is_meant_as_number(cell) or _is_mark(cell)):
        return Role.PLAYER
    stem, _space, last = words.plain(heading).rpartition(" ")
    return Role.NAME if last in words.NAME and stem and _mostly(cells, is_text) else Role.IGNORED


def _settle_layout(table: Table) -> None:
    """Names stand either in the headings or in the cells; what serves the other way is ignored."""
    names, players = table.having(Role.NAME), table.having(Role.PLAYER)
    for column in table.columns if names else []:
        if _is_score_heading(column):
            column.role = Role.SCORE
    scores = table.having(Role.SCORE) or table.having(Role.PLACE)
    # A summary beside the matches has names too, but further along.
    leading = names and not (len(players) > 1 and players[1].index < names[0].index)
    if names and leading and (scores or len(players) < 2):
        totals = [c for c in table.columns if words.plain(c.heading) in words.SUMMARY]
        others = table.having(Role.PLAYER) or totals
        if not table.having(Role.SCORE) and len(others) == 1:
            others[0].role = Role.SCORE
        unused = [Role.PLAYER]
    else:
        unused = [Role.NAME, Role.SCORE, Role.PLACE, Role.MATCH]
    for column in table.columns:
        if column.role in unused:
            column.role = Role.IGNORED


def _suspect_slips(table: Table, samples: dict[int, list[Cell]]) -> None:
    """A few words where a player's scores belong are to be refused, not passed over."""
    players = table.having(Role.PLAYER)
    for column in table.having(Role.IGNORED) if players else []:
        in_place = len(players) == 1 or players[0].index < column.index < players[-1].index
        named = column.heading and not words.is_heading(column.heading) and not column.reason
        if in_place and named and 0 < len(samples[column.index]) <= 3:
            column.role = Role.PLAYER


def _is_score_heading(column: Column) -> bool:
    """True of "Winner's score" and "Player 1 points"."""
    return bool(words.SCORE & set(words.plain(column.heading).split())) and all(
        map(is_meant_as_number, column.examples)
    )


def _take_players(table: Table, names: list[str]) -> None:
    wanted = {name_key(name) for name in names}
    for column in table.columns:
        if column.key in wanted:
            column.role, column.reason = Role.PLAYER, ""
        elif column.role not in (Role.DATE, Role.WINNER):
            column.role = Role.IGNORED
