"""Which columns hold players' names, under whatever heading."""

import re

from django.utils.translation import gettext as _

from games.engine.record_json import MAX_RESULT_PLAYERS

from ..cells import words
from ..cells.lists import keys_in, results_in
from ..files.grid import text_of
from ..limits import MAX_RIVALS
from ..names import loose_key
from ..tables.headings import Table
from ..tables.seats import name_columns
from ..understood import Column, Role
from . import numbering

# Columns that draw on the same names, and never have one twice in a row.
Pool = list[Column]
_NAMING = {"name", "loser", "team"}
_IN_ORDER = re.compile(r"\d+ (st|nd|rd|th|e|er|o)\b|first$|second$|third$|fourth$|fifth$")


def propose(table: Table) -> None:
    given = name_columns(table)
    if not given and any(column.chosen for column in table.having(Role.PLAYER)):
        return
    pools = _pools(table, given + _candidates(table, given))
    if given:
        _seat(table, next(pool for pool in pools if given[0] in pool))
    else:
        _choose(table, sorted(pools, key=lambda pool: not pool[0].topic)[:MAX_RIVALS])


def _choose(table: Table, pools: list[Pool]) -> None:
    def rank(pool: Pool) -> tuple[bool, bool, bool]:
        """People's names have capitals, which colours and sides seldom do."""
        cased = not all(text_of(cell).islower() for cell in pool[0].cells)
        return counts[pool[0]] > 0, _is_headed(table, pool), cased

    counts = {pool[0]: _matches_in(table, pool) for pool in pools}
    pools = [p for p in pools if counts[p[0]] > _rivalled(table, p) or p[0].topic == "name"]
    pools.sort(
        key=lambda pool: (rank(pool), pool[0].stem == pool[-1].stem, len(pool[0].names)),
        reverse=True,
    )
    for best in pools[:1]:
        (_fits, headed, cased), count = rank(best), counts[best[0]]
        level = [pool for pool in pools[1:] if rank(pool) == rank(best)]
        rivals = _rivalled(table, best) and not (headed and count)
        # "NorthHat" beside "NorthScore" says something of North, or holds who sat there.
        gaps = sum(len(column.cells) < len(table.rows) for column in table.free("number", "mark"))
        outweighs = not rivals or (cased and count > 3 and gaps <= len(best))
        likely = outweighs and best[0].topic != "?"
        _seat(table, best)
        lone = not best[1:] and not _is_list(table, best[0])
        if level or not likely or (lone and (rivals or not (headed or cased))):
            for column in (column for pool in [best, *level] for column in pool):
                role = column.role if column.role != Role.IGNORED else _role(table, column)
                column.ask(_("Are these the players?"), role, likely and column in best)


def _candidates(table: Table, given: list[Column]) -> list[Column]:
    headings = {loose_key(c.owner) for c in table.columns if c.kind in ("number", "mark")}
    found = [
        column
        for column in table.free("text") + table.having(Role.WINNER)
        if column.topic in ("", "?", "winner", "place", "result", "score", "played", *_NAMING)
        or (column.topic == "match" and _is_list(table, column))
        if len(column.names & headings) < len(column.names) / 2
    ]
    found = found[:MAX_RESULT_PLAYERS]
    # The winner and the dealer are in the row already.
    for column in sorted(found, key=lambda column: (column.topic == "name", -column.index)):
        others = [other for other in found + given if other is not column]
        if others[1:] or (others and _is_list(table, others[0])):
            numbered = any(other.stem == column.stem for other in others)
            if not numbered and _repeats(table, column, others, wholly=True) >= 0.8:
                found.remove(column)
    return found


def _repeats(table: Table, column: Column, others: list[Column], wholly: bool = False) -> float:
    """In what share of the rows it names people whom these columns name."""
    others = [other for other in others if other.names & column.names]
    rows = [(keys, row) for row in table.rows[:100] if (keys := keys_in(row[column.index]))]
    pairs = [(keys, {key for c in others for key in keys_in(row[c.index])}) for keys, row in rows]
    hits = sum(keys <= named if wholly else bool(keys & named) for keys, named in pairs)
    return hits / (len(rows) or 1)


def _pools(table: Table, columns: list[Column]) -> list[Pool]:
    pools: list[Pool] = []
    stems = [column.stem for column in columns]
    for column in sorted(columns, key=lambda c: (c.topic != "name", -stems.count(c.stem))):
        kin = [pool for pool in pools if any(_are_kin(column, other) for other in pool)]
        slips = 0.3 if column.chosen or column.topic == "name" else 0.03
        kin = [pool for pool in kin if _repeats(table, column, pool) <= slips]
        pools = [pool for pool in pools if pool not in kin] + [sum(kin, [column])]
    return [sorted(pool, key=lambda column: column.index) for pool in pools]


def _are_kin(one: Column, other: Column) -> bool:
    topics = {one.topic, other.topic}
    opposed = "loser" in topics or (topics == {"name"} and len(one.cells) == len(other.cells))
    numbered = one.heading and one.stem == other.stem
    return bool(numbered or one.names & other.names or (opposed and topics <= {"winner", *_NAMING}))


def _is_headed(table: Table, pool: Pool) -> bool:
    names = {name for column in pool for name in column.names}
    winners = [c for c in table.columns if c.topic in ("winner", "place") and c.names]
    vouched = any(c.names <= names and (pool != [c] or _is_list(table, c)) for c in winners)
    return vouched or any(column.topic in _NAMING for column in pool)


def _matches_in(table: Table, pool: Pool) -> int:
    """How many matches there are if these are the players; 0 if they cannot be."""
    full = [column for column in pool if len(column.cells) >= len(table.rows) / 2]
    if len(full) > 1 or (full and _is_list(table, full[0])):
        return len(table.rows)
    return numbering.matches_by(table, full[0]) if full and full[0].topic != "winner" else 0


def _rivalled(table: Table, pool: Pool) -> bool:
    """Whether, without these names, the headings could be the players."""
    figures, sides = table.free("number", "mark"), {column.owner for column in pool}
    if any(c.topic in ("score", "place", "result") and len(c.owner) < 2 for c in figures):
        return False
    named = [c for c in figures if c.topic in ("", "?", "score", "name") and c.owner not in sides]
    varied = [c for c in named if c.owner and not numbering.counts(c)]
    if len(pool) == 1 and not _is_list(table, pool[0]) and _matches_in(table, pool):
        varied = numbering.varying(table, pool[0], varied)
    return len({c.owner if c.topic else c.stem for c in varied}) > 1


def _is_list(table: Table, column: Column) -> bool:
    lists = [results_in(text_of(cell)) for cell in column.cells]
    names = [result.name for results in lists for result in results]
    several = [results for results in lists if len(results) > 1]
    figured = all(r[0].score is not None or r[0].place for r in several or filter(None, lists))
    if not several:
        # "North 130" is a result, but "Player 5" a name.
        return figured and 1 < len(set(names)) < len(set(column.cells))
    # "Smith, Mary" is one name, where each row has its own figure.
    surnames = {results[0].name for results in several}
    inverted = not figured and all(len(r) == 2 and r[1].name not in surnames for r in several)
    if inverted and "," in str(column.cells[0]) and numbering.matches_by(table, column):
        return False
    if column.topic in ("name", "loser", "match"):
        return len(several) >= len(lists) / 4
    recurring = figured or len(set(names)) <= len(names) * 0.7
    return len(several) >= len(lists) * 0.7 and recurring and all(len(n.split()) < 4 for n in names)


def _role(table: Table, column: Column) -> Role:
    return Role.LIST if _is_list(table, column) else Role.NAME


def _seat(table: Table, pool: Pool) -> None:
    first = max(pool, key=lambda column: (column.chosen, column.topic == "name", len(column.cells)))
    full = [column for column in pool if len(column.cells) >= len(first.cells) / 2]
    scores = [column for column in table.free("number") if column.topic in ("score", "total")]
    # Where each player has a row, another column of names is a stand-in or an opponent.
    alone = not full[1:] or (not scores[1:] and numbering.matches_by(table, first, numbered=True))
    pool = [first] if alone and not _is_list(table, first) else pool
    stems = [column.stem for column in pool]
    placed = [
        c
        for c in pool
        if Role.PLACE in (c.role, c.topic) or _IN_ORDER.match(words.plain(c.heading))
    ]
    # Beside "1st, 2nd" or "Player 1, Player 2", another heading may be over the host's name.
    seats = [c for c in pool if c.topic or c in placed or stems.count(c.stem) > 1]
    for column in pool:
        role = _role(table, column)
        role = Role.PLACE if placed and (role == Role.LIST or pool[1:]) else role
        if pool[1:] and column.topic == "winner":
            column.propose(Role.WINNER)
        elif seats[1:] and column not in seats:
            column.ask(_("Are these the players?"), role, False)
        else:
            column.propose(role)
