"""Which columns tell one match from the next, and one round from the next."""

from collections import Counter, defaultdict
from itertools import pairwise

from django.utils.translation import gettext as _

from ..cells import words
from ..cells.dates import date_in
from ..files.grid import Row
from ..limits import MAX_RIVALS
from ..tables.headings import Table
from ..tables.matches import label_of, round_in
from ..tables.seats import has_a_row_a_player
from ..understood import Column, Role

Groups = list[list[Row]]


def counts(column: Column) -> bool:
    """By ones, perhaps standing still or starting again."""
    numbers = column.numbers or [round_in(cell) or 0 for cell in column.cells]
    steps = {later - earlier for earlier, later in pairwise(numbers) if later != 1}
    from_the_start = len(numbers) > 2 and (numbers[0] < 2 or len(numbers) > 4 or steps == {1})
    return from_the_start and 1 in steps and steps <= {0, 1} and max(numbers) > 1


def groups_of(rows: list[Row], columns: list[Column]) -> Groups:
    """The rows that agree in these columns. An empty cell is the one above."""
    groups = defaultdict(list)
    label: list[object] = [""] * len(columns)
    unnumbered, block, previous = all(column.role == Role.DATE for column in columns), 0, 0
    for row in rows:
        for at, column in enumerate(columns):
            date = column.role == Role.DATE and date_in(row[column.index], "dmy", 2024)
            label[at] = date or label_of(row[column.index]) or label[at]
        block, previous = block + (unnumbered and row.spot.row > previous + 1), row.spot.row
        groups[block, *label].append(row)
    return list(groups.values())


def _pieces(groups: Groups, name: Column) -> list[list[str]]:
    """The names in each group, cut where one comes again."""
    pieces: list[list[str]] = []
    for group in groups:
        pieces.append([])
        for key in filter(None, (label_of(row[name.index]) for row in group)):
            pieces += [[]] if key in pieces[-1] else []
            pieces[-1].append(key)
    return list(filter(None, pieces))


def _candidates(table: Table) -> list[Column]:
    found = [c for c in table.free("number", "text", "figures") if c.topic in ("", *words.COUNTED)]
    found = sorted(found, key=lambda column: not column.topic)[:MAX_RIVALS]
    return sorted(found, key=lambda column: (not column.topic, not counts(column)))


def _labels(table: Table, name: Column) -> list[Column]:
    """With a row for each player, the columns that part the rows without leaving one alone."""
    rows, labels = table.rows, table.having(Role.DATE, Role.MATCH, Role.ROUND)
    before = groups_of(rows, labels)
    for column in (column for column in _candidates(table) if column is not name):
        groups = groups_of(rows, [*labels, column])
        lone = sum(len({row[name.index] for row in group}) < 2 for group in groups)
        if column.topic:
            fits = lone <= max(1, len(groups) / 2) or len(rows) < 3
        else:
            runs = [row for group in groups for row in group] == rows
            parts = len(groups) > len(before) and (counts(column) or runs)
            # The last match of a sample may be cut short.
            fits = lone <= sum(len(group) < 2 for group in before) + (len(rows) > 200)
            fits = fits and (parts or (counts(column) and len(labels) < 2))
        if fits:
            labels, before = [*labels, column], groups
    return labels


def matches_by(table: Table, name: Column, numbered: bool = False) -> int:
    """How many matches there are if the column has a row for each player; 0 if it cannot."""
    labels = _labels(table, name)
    groups = groups_of(table.rows, labels)
    pieces = _pieces(groups, name)
    parted = any(c.topic in ("match", "id") for c in labels) if numbered else labels or groups[1:]
    recurring = len(pieces) < 2 or len(set(name.cells)) < len(name.cells)
    slack = len(pieces) / (3 if name.topic == "name" or name.chosen else 10)
    return len(pieces) if parted and recurring and sum(not p[1:] for p in pieces) <= slack else 0


def varying(table: Table, name: Column, columns: list[Column]) -> list[Column]:
    """What is the same for a whole match is no player's figure."""
    groups = groups_of(table.rows, _labels(table, name))
    return [c for c in columns if any(len({row[c.index] for row in g}) > 1 for g in groups)]


def propose(table: Table, people: list[Column], whole: Table) -> None:
    by_player = has_a_row_a_player(people)
    if by_player:
        labels = [column for column in _labels(table, people[0]) if column.role != Role.DATE]
    else:
        # Among the results, a few small numbers count up by chance.
        leading = [
            c for c in table.columns if c.cells[7:] or all(c.index < p.index for p in people)
        ]
        found = [c for c in _candidates(table) if c.topic or (counts(c) and c in leading)]
        labels = table.having(Role.MATCH, Role.ROUND) + found
    for column in labels:
        column.propose(Role.MATCH)
    _propose_round(table, labels, people)
    if by_player:
        _doubt_parts(table, labels, people[0])
    else:
        _drop_idle(table, people, whole.rows)


def _stay_seated(
    table: Table, outer: list[Column], inner: list[Column], people: list[Column]
) -> bool:
    """Whether most groups have several parts, and the same players in each."""

    def seated(rows: list[Row]) -> frozenset[object]:
        labels = [(column, label_of(row[column.index])) for row in rows for column in people]
        return frozenset(label if c.kind == "text" else c for c, label in labels if label)

    groups = groups_of(table.rows, outer + table.having(Role.DATE))
    parts = [groups_of(group, inner) if inner else [[row] for row in group] for group in groups]
    same = [len(set(map(seated, each))) == 1 for each in parts if each[1:]]
    return len(same) >= len(groups) / 2 and sum(same) > len(same) * 0.7


def _propose_round(table: Table, labels: list[Column], people: list[Column]) -> None:
    def changes(column: Column) -> float:
        return sum(one != other for one, other in pairwise(column.cells)) / len(column.cells)

    labels = [column for column in labels if column.cells]
    headed = [column for column in labels if column.topic == "round"]
    restarting = [c for c in labels if not c.topic and counts(c) and c.numbers.count(1) > 1]
    inner = max(headed or restarting, key=changes, default=None)
    if inner is None or inner.chosen or table.first(Role.ROUND):
        return
    # An id for each row says nothing of the match.
    outer = [
        c for c in labels if c is not inner and len(groups_of(table.rows, [c])) < len(table.rows)
    ]
    numbers = [c for c in outer if c.topic != "sitting" and changes(c) < changes(inner)]
    seated = _stay_seated(table, outer, [inner], people)
    if seated and numbers and headed:
        inner.propose(Role.ROUND)
    elif seated or (headed and any(column.topic == "match" for column in numbers)):
        question = _("Does it number the rounds of a match, or whole matches?")
        inner.ask(question, Role.ROUND, bool(numbers or headed), otherwise=Role.MATCH)


def _drop_idle(table: Table, people: list[Column], rows: list[Row]) -> None:
    """Where a row names everyone, rows with one number are rounds, or the number is idle."""
    numbers = table.having(Role.MATCH)
    unique = [column for column in numbers if len(groups_of(rows, [column])) == len(rows)]
    repeated = [column for column in numbers if column not in unique]
    if table.first(Role.ROUND) or any(column.chosen for column in repeated):
        idle = unique
    elif repeated and len(groups_of(rows, repeated + table.having(Role.DATE))) < len(rows):
        idle = repeated
    else:
        return
    for column in idle:
        column.propose(Role.IGNORED, _("It only numbers the rows."))
        if (
            column in repeated
            and column.topic != "sitting"
            and _stay_seated(table, [column], [], people)
        ):
            question = _("Are the rows with one number the rounds of one match?")
            column.ask(question, Role.MATCH, column.topic == "match")


def _doubt_parts(table: Table, labels: list[Column], name: Column) -> None:
    """With a row for each player: where the rows could be gathered in another way."""
    dated = table.having(Role.DATE)
    groups = groups_of(table.rows, labels + dated)
    pieces = _pieces(groups, name)
    for column in labels:
        without = groups_of(table.rows, [c for c in labels + dated if c is not column])
        needless = len(groups) > len(without) == len(_pieces(without, name))
        if needless and not column.topic and (labels[1:] or not counts(column)):
            column.ask(_("Does it tell one match from another?"), Role.MATCH, counts(column))
    numbers = [column for column in labels if column.topic != "sitting"]
    even = all(len(set(Counter(row[name.index] for row in g).values())) == 1 for g in groups)
    if len(pieces) > len(groups) and numbers and even and all(piece[1:] for piece in pieces):
        numbers[-1].ask(_("Are the rows with one number the rounds of one match?"), Role.MATCH)
    for group in groups if dated and not labels else []:
        timed = len({row[dated[0].index] for row in group} - {""}) > 1
        for one, other in pairwise([] if timed else _pieces([group], name)):
            if len(one) > 2 and one[0] != other[0] and set(one) != set(other):
                question = _(
                    "Nothing numbers the matches. Does one start where a name comes again?"
                )
                dated[0].doubt(question, Role.DATE)
