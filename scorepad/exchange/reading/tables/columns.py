"""A table's columns: what their cells are like, and the roles that a person has given them."""

import re
from collections import Counter
from functools import lru_cache

from django.utils.translation import gettext as _

from games.web.text import name_key, tidy

from ..cells import words
from ..cells.dates import looks_like_date
from ..cells.lists import figures_in, keys_in
from ..cells.numbers import is_fault, is_meant_as_number, is_number, number_in, place_in
from ..files.grid import Cell, Row, text_of
from ..names import alias_of, unguarded
from ..understood import Choices, Column, Role, Unreadable, column_letter, shorten
from .headings import Table, date_headings

_CELLS_JUDGED = 300


def find_columns(table: Table, choices: Choices) -> None:
    samples: dict[int, list[Cell]] = {}
    for row in table.rows:
        for index, cell in enumerate([] if row.spot.key in choices.skip else row.cells):
            if cell != "" and len(sample := samples.setdefault(index, [])) < _CELLS_JUDGED:
                sample.append(cell)
    columns: dict[str, Column] = {}
    for index in sorted(samples):
        heading = unguarded(tidy(text_of(table.header[index])))
        key = name_key(heading)
        key = key if key and key not in columns else f"{key}:{column_letter(index)}"
        columns[key] = column = Column(index, key, heading, *words.read_heading(heading))
        column.stem = re.sub(r" ?\b(\d+|[a-e])\b", "", words.plain(heading)).strip()
        _look_at(column, [cell for cell in samples[index] if not words.is_nothing(cell)])
    table.columns = list(columns.values())
    _find_owners([column for column in table.columns if column.kind != "date"])
    _give_roles(table, choices)


def answers_to(column: Column) -> list[str]:
    """What an option may call it: its heading, "North" for "North points", or "column C"."""
    owner = [name_key(column.owner)] if column.topic == "score" else []
    return [column.key, *owner, f"column {column_letter(column.index).lower()}"]


def check_players_exist(tables: list[Table], names: list[str]) -> None:
    headings = [tidy(text_of(cell)) for table in tables for cell in table.header.filled]
    known = {name_key(name) for text in headings for name in (text, words.read_heading(text)[1])}
    for name in names:
        if name_key(name) not in known:
            raise no_such_column(name, headings, "players")


def no_such_column(name: str, headings: list[str], option: str = "") -> Unreadable:
    message = _("No column has the name “%(name)s”. The headings are: %(headings)s.")
    listed = shorten(", ".join(dict.fromkeys(headings)), 300)
    return Unreadable(message % {"name": name, "headings": listed}, option)


def join_date_columns(table: Table) -> None:
    """Put a day, month and year together in the day's column. An empty one is the one above."""
    at = {words.plain(text_of(cell)): index for index, cell in enumerate(table.header.cells)}
    found = [at[word] for part in (words.YEAR, words.MONTH, words.DAY) for word in part & set(at)]
    if len(found) != 3 or date_headings(table.header):
        return
    parts = ["", "", ""]
    for number, row in enumerate(table.rows):
        parts = [text_of(row[index]) or above for index, above in zip(found, parts, strict=True)]
        if is_number(row[found[2]]):
            cells = [*row.cells[: found[2]], "-".join(parts), *row.cells[found[2] + 1 :]]
            table.rows[number] = Row(row.spot, cells)


@lru_cache(maxsize=8192)
def _kind_of(cell: Cell) -> str:
    if not isinstance(cell, str) or is_number(cell) or is_fault(cell) or place_in(cell):
        return "number"
    if re.fullmatch(r"\d\d?:[0-5]\d(:\d\d)? ?([APap][Mm])?", cell):
        return "time"
    if figures_in(cell) and not re.fullmatch(r"\d+([-/])\d+\1\d+.*", cell):
        return "figures"
    if looks_like_date(cell):
        return "date"
    return "text" if words.mark_in(cell) is None else "mark"


def _look_at(column: Column, cells: list[Cell]) -> None:
    kinds = Counter(map(_kind_of, cells))
    column.cells, column.kind = cells, max(kinds, key=lambda kind: kinds[kind], default="")
    # A slip among numbers counts as one, so that it is refused.
    if kinds["number"] and sum(map(is_meant_as_number, cells)) >= len(cells) / 2:
        column.kind = "number"
    elif column.kind == "mark" and kinds["text"] > max(1, len(cells) / 10):
        column.kind = "text"  # Initials are names, though N and W are marks.
    elif column.kind == "time" and (kinds["figures"] or column.topic in ("score", "result")):
        column.kind = "figures"
    column.marks = sum(words.mark_in(cell) is None for cell in cells) <= len(cells) / 10
    column.numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    if column.kind in ("text", "mark"):
        column.names = {key for cell in cells for key in keys_in(cell)}
        # "Round 1" needs no heading.
        topics = {words.topic_of(text_of(cell)) for cell in cells}
        column.topic = (
            topics.pop() if len(topics) == 1 and topics < {*words.COUNTED} else column.topic
        )


def _find_owners(columns: list[Column]) -> None:
    """In "North foo, North bar, East foo, East bar", two people have two columns each."""
    known = {column.owner for column in columns if column.topic in ("", "score")}
    grids = []
    for cut in (r"(?P<who>.+?)[\W_]*(?P<what>(?<=[\W_])[^\W_]+|(?<=[a-z])[A-Z][a-z]*)",
                r"(?P<what>[^\W_]+)[\W_]+(?P<who>.+)"):  # fmt: skip
        pairs = {column: (column.owner, column.topic) for column in columns}
        for column in columns:
            found = re.fullmatch(cut, column.heading)
            unknown = found and column.topic in ("", "name") and not words.is_term(found["what"])
            if found and unknown and min(map(len, found.groups())) > 1:
                pairs[column] = (found["who"], f"?{found['what']}")
        owners = Counter(who for who, _what in pairs.values() if who)
        topics = Counter(what for who, what in pairs.values() if owners[who] > 1)
        grid = {c: pair for c, pair in pairs.items() if owners[pair[0]] > 1 and topics[pair[1]] > 1}
        people = {who for who, _what in grid.values()}
        grids.append((len(people & known), len(people), grid))
    for column, (who, what) in max(grids, key=lambda grid: grid[:2])[2].items():
        column.owner, column.stem, column.topic = who, what, "?" if what.startswith("?") else what


def _give_roles(table: Table, choices: Choices) -> None:
    aliases = {column: alias_of(column.key) for column in table.columns}
    earlier: dict[str, str] = {}
    for roles in [] if choices.players else reversed(choices.remembered):
        # The same sheet, though it may have gained or lost a player.
        if 3 * len(roles.keys() & aliases.values()) >= 2 * max(len(roles), len(aliases)):
            earlier |= roles
    players = dict.fromkeys(map(name_key, choices.players), Role.PLAYER)
    given = players | choices.roles
    for column in table.columns:
        role = next((given[name] for name in answers_to(column) if name in given), "")
        if column.key in choices.roles and role == Role.PLAYER and column.kind == "text":
            role = Role.PLAYER if any(map(is_meant_as_number, column.cells)) else Role.NAME
        if not role and (role := earlier.get(aliases[column], "")):
            column.reason = _("As in the last import.")
        if role:
            column.role, column.chosen = Role(role), True
