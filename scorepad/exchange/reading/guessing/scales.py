"""Minutes, stakes and the like stand among the players' columns, on a scale of their own."""

from itertools import groupby
from statistics import median, median_low

from django.utils.translation import gettext as _

from ..cells import words
from ..cells.numbers import are_places
from ..files.grid import Cell, Row
from ..limits import MAX_RIVALS
from ..tables.headings import Table
from ..understood import Column, Role

# About how seldom a real player may be asked about.
_UNLIKELY = 0.004


def cells_under(row: Row, players: list[Column]) -> list[Cell]:
    return [row[column.index] for column in players if not words.is_nothing(row[column.index])]


def doubt_odd_players(table: Table) -> None:
    question = _("Is this a player? Its numbers are not like the others’ scores.")
    columns = table.having(Role.PLAYER)
    # Stakes and targets never change. They go first, or two would vouch for each other.
    fixed = [
        c for c in columns if c.numbers[3:] and min(c.numbers) == max(c.numbers) > len(columns)
    ]
    for column in fixed if len(columns) - len(fixed) > 1 else []:
        column.ask(question, Role.PLAYER, False)
    players = [column for column in columns if not column.answers]
    vouched = {column for column in players if column.chosen or column.topic in ("score", "?")}
    sizes = {c: median([abs(number) for number in c.numbers if number] or [0]) for c in players}
    # Whoever misses a match now and then is a player, and shows what scores are like.
    sure = vouched | {column for column in players if len(column.cells) < len(table.rows) * 0.85}
    usual = median_low([sizes[c] for c in (sure if len(sure) > 1 else players) if sizes[c]] or [0])

    def chance(column: Column) -> float:
        rest = [other for other in players[:MAX_RIVALS] if other is not column]
        off = sizes[column] / (usual or 1)
        off = off if column in sure or not 0 < off < 1 else 1 / off
        runs = min(len(_runs(column)), 20)
        if rest[1:] and ((off / 4) ** runs > 30 or (off > 8 and runs > 1)):
            return -1
        known = [other for other in rest if other in sure]
        if column not in sure and rest[1:] and _is_misplaced(table, column, rest, known):
            return 0
        enough = known[1:] and sum(len(other.numbers) for other in known) > 9
        # To be in every match is itself a sign, the more so where others often are not.
        attending = sum(min(len(c.cells) / len(table.rows), 1) for c in rest) / len(rest)
        sign = 100 if column in sure else max(0.3 * attending ** len(_runs(column)), 0.05)
        return sign * _chance_of_numbers(column, known if enough else rest)

    for _turn in range(min(len(players) - 1, MAX_RIVALS)):
        oddest = min((c for c in players if c not in vouched), key=chance, default=None)
        if oddest is None or chance(oddest) > _UNLIKELY:
            return
        oddest.ask(question, Role.PLAYER, False)
        players.remove(oddest)


def _runs(column: Column) -> list[float]:
    """A figure that only repeats the one above is no more evidence."""
    return [number for number, _run in groupby(column.numbers[:50])]


def _is_misplaced(table: Table, column: Column, rest: list[Column], known: list[Column]) -> bool:
    """Whether the date parts it from most others, or they count 1, 2, 3 only without it."""
    dates = table.having(Role.DATE)
    beside = [
        c for c in rest if all((c.index < d.index) == (column.index < d.index) for d in dates)
    ]
    if len(beside) < len(rest) / 3:
        return True
    placed = [
        each[1:] and are_places(cells_under(row, each) for row in table.rows[:60])
        for each in ([column, *rest], rest, [c for c in rest if c in known or 1 in c.numbers])
    ]
    return len(table.rows) > 2 and any(placed) and not placed[0]


def _chance_of_numbers(column: Column, rest: list[Column]) -> float:
    """Roughly how often a real player's would lie as far off, or as close together."""
    own, others = _runs(column), [number for other in rest for number in other.numbers[:50]]
    if len(column.numbers) < 3 or len(others) < 2:
        return 1000
    low, high, top = min(own), max(own), max(map(abs, others))
    if not rest[1:]:
        return 0 if own[2:] and low > 8 * top > 0 else 1000
    beyond = sum(n > top for n in own) >= max(4, len(own) / 3) or (own[2:] and low > 2 * top)
    whole = sum(n % 1 == 0 for n in others) > len(others) * 0.7
    broken = whole and sum(n % 1 > 0 for n in own) > max(2, len(own) * 0.7)
    few = 0 not in own and len(set(own)) <= min(2, len(column.numbers) / 2, len(set(others)) / 5)
    # Numbered matches with some left out, or a growing kitty.
    longest = max((_runs(other) for other in rest), key=len)
    rising = own[4:] and own == sorted(own) and longest != sorted(longest)
    if beyond or broken or few or rising:
        return _UNLIKELY / len(column.numbers)
    inside = sum(low <= number <= high for number in others) / len(others)
    span = (high - low) / (max(others) - min(others) or 1)
    width = max(min(span, inside + 0.1), min(inside * 0.8, span * 8), 0.1)
    return 1000 if width > 0.5 or max(top, high) <= 5 else len(own) * width ** (len(own) - 1)
