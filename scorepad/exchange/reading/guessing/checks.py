"""Reading by the proposed roles, and looking for what no club's matches would be like."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from django.utils.translation import gettext as _

from ..cells.lists import names_in
from ..names import loose_key
from ..tables.headings import Table
from ..tables.matches import Match, Reader
from ..tables.seats import has_a_row_a_player, name_columns, player_of
from ..tables.values import Values
from ..understood import Ambiguous, Choices, Column, Reading, Role, Unreadable

_LENIENT = Choices(dates="dmy", year=2024, decimal="point")


def in_teams() -> Unreadable:
    return Unreadable(
        _("These are team games. A league ranks players who each play for themselves.")
    )


def tried(table: Table, roles: dict[Column, Role]) -> list[Match]:
    """The first matches, were these columns given these roles; none if that cannot be read."""
    columns = [replace(column, role=roles.get(column, column.role)) for column in table.columns]
    trial = Table(table.header, table.rows[:200], columns)
    try:
        return Reader(trial, Values([trial], _LENIENT, Reading())).matches()
    except Unreadable:
        return []


def agreement(matches: list[Match]) -> tuple[int, int, int]:
    """How many have a marked winner, and in how many that has the highest score, and the lowest."""
    count = highest = lowest = 0
    for match in matches:
        scores = {result.score for result in match.results if result.score is not None}
        marked = {result.score for result in match.results if result.won or result.place == 1}
        if len(scores) > 1 and marked:
            count += 1
            highest += marked == {max(scores)}
            lowest += marked == {min(scores)}
    return count, highest, lowest


def check_matches(table: Table, matches: list[Match], choices: Choices) -> None:
    played = [match.results for match in matches if len(match.results) > 1]
    names = name_columns(table)
    gaps = any(b.rows[0].spot.row > a.rows[-1].spot.row + 1 for a, b in pairwise(matches))
    if has_a_row_a_player(names) and not (gaps or table.having(Role.DATE, Role.MATCH, Role.ROUND)):
        message = _("Nothing says which rows make one match. Add a column of dates or numbers.")
        raise Unreadable(message)
    if played and not choices.cells and all(r.score == 0 and not r.won for m in played for r in m):
        question = _("Every match ends 0 to 0, as on a blank pad. Are these real results?")
        raise Ambiguous(question, "cells", {"scores": _("Yes, they are real")})
    people = {result.name for results in played for result in results}
    sides = [list(Counter(result[1:] for result in results).values()) for results in played]
    paired = len(played) > 2 and all(len(side) == 2 and side[0] == side[1] > 1 for side in sides)
    joined = people and all(len(names_in(name)) > 1 and "," not in name for name in people)
    if (paired or joined) and not all(c.chosen for c in names or table.having(Role.PLAYER)):
        raise in_teams()
    count, *ends = agreement(matches)
    for column in table.having(Role.WINNER, Role.PLACE) if max(ends) < count / 2 - 1 else []:
        column.ask(_("Does it say who won? The scores mostly say otherwise."), column.role)
    marked = [m for m in played if any(r.won for r in m)] if count and ends[0] >= ends[1] else []
    tops = Counter(max(m, key=lambda r: r.score or 0).name for m in marked)
    winners = {result.name for results in marked for result in results if result.won}
    for column in table.having(Role.PLAYER):
        if tops[player_of(column)] > 1 and player_of(column) not in winners:
            question = _("Is this a player? It never wins, even with the highest score.")
            column.ask(question, Role.PLAYER, False)
    lone = sum(len(match.results) == 1 for match in matches)
    for column in table.having(Role.MATCH) if names and lone > max(1, len(played) / 2) else []:
        column.ask(_("Does it tell one match from another?"), Role.MATCH, False)
    seated = set(map(loose_key, people))
    for column in table.free("text") if played else []:
        full = len(column.cells) > min(len(table.rows), 300) * 0.7
        like = column.topic in ("name", "loser") or (
            not column.topic and len(column.names & seated) > 1
        )
        if full and like and len(column.names - seated) > max(1, len(column.names) / 4):
            question = _("Are these the players? They are named here, but are in no match.")
            column.ask(question, Role.NAME, False)
