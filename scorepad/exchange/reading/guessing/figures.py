"""Beside names, which columns say how the match went: its scores, places or winner."""

from collections import defaultdict
from itertools import pairwise

from django.utils.translation import gettext as _

from ..cells import words
from ..cells.lists import names_in, results_in
from ..cells.numbers import are_places, number_in
from ..files.grid import text_of
from ..limits import MAX_RIVALS
from ..tables.headings import Table
from ..tables.seats import has_a_row_a_player
from ..understood import Column, Role, Unreadable
from . import numbering
from .checks import agreement, in_teams, tried

# Columns that belong together: one for each seat, or a player's numbered rounds.
Family = list[Column]
Roles = dict[Column, Role]


def propose(table: Table, names: list[Column]) -> None:
    by_player = has_a_row_a_player(names)
    groups = numbering.groups_of(table.rows, table.having(Role.DATE, Role.MATCH, Role.ROUND))
    if by_player:
        _refuse_teams(table, groups)
    else:
        groups = [[row] for row in table.rows]
        lists = [
            c for c in names if not c.chosen and all(names_in(text_of(x))[1:] for x in c.cells)
        ]
        if lists[1:]:
            raise in_teams()
    people = {name for column in names for name in (*column.names, column.key)}
    pointers = [c for c in table.free("text") if c.topic == "winner" or c.names & people]
    scores, verdicts = list[Family](), list[Roles]()
    for family in [[column] for column in pointers] + _families(table, names):
        first, topic = family[0], family[0].topic
        lines = [[row[c.index] for row in group for c in family] for group in groups[:-1] or groups]
        whole = not (by_player or family[1:] or first.kind == "figures")
        marks = all(c.marks for c in family) and (topic != "score" or first.kind == "mark")
        if first.chosen:
            _give(dict.fromkeys(family, first.role))
        elif topic == "played" and marks:
            _give(dict.fromkeys(family, Role.PLAYED))
        elif topic == "place" and first.kind == "number" and not whole:
            _give(dict.fromkeys(family, Role.PLACE))
        elif first.kind == "text" or whole or marks:
            if topic in ("winner", "result", "score") and not table.first(Role.WINNER):
                _give(dict.fromkeys(family, Role.WINNER))
            verdicts += [dict.fromkeys(family, Role.WINNER)] if topic in ("", "?") else []
        elif topic in ("", "?", "result", "winner") and are_places(lines):
            verdicts.append(dict.fromkeys(family, Role.PLACE))
        elif topic in ("", "?", "score", "total", "result", "round"):
            scores.append(family)
    listed = [r for c in names if c.role != Role.NAME for r in results_in(text_of(c.cells[0]))]
    sure = any(r.score is not None or r.place for r in listed) or bool(
        table.having(Role.SCORE, Role.TOTAL)
    )
    sure = sure or _propose_scores(table, names, scores, verdicts)
    for flag in (flag for roles in verdicts for flag in roles if by_player and flag.marks):
        if shows_absence(table, flag, table.having(Role.SCORE)):
            flag.ask(_("Does it say who played?"), Role.PLAYED)
    weigh_verdicts(table, [roles for roles in verdicts if not any(c.answers for c in roles)], sure)
    if not (sure or by_player or table.having(Role.SCORE, Role.PLACE, Role.WINNER)):
        question = _("Nothing says who won. Do the names stand in the order of finishing?")
        for column in names:
            column.doubt(question, Role.PLACE, column.role)


def _give(roles: Roles) -> None:
    for column, role in roles.items():
        column.propose(role)


def _families(table: Table, names: list[Column]) -> list[Family]:
    given = [column for column in table.having(Role.SCORE, Role.TOTAL) if column.kind == "number"]
    columns = given + table.free("number", "mark")
    if by_player := has_a_row_a_player(names):
        varied = numbering.varying(table, names[0], columns)
        columns = [c for c in columns if c in varied or c.topic in ("score", "result", "winner")]
    sides = {word for column in names if not by_player for word in column.stem.split()}
    by_stem = defaultdict(list)
    for column in columns:
        stem = [word for word in column.stem.split() if word not in sides and word[1:]]
        by_stem[" ".join(stem) or (by_player and column.key)].append(column)
    if by_player:
        return list(by_stem.values())
    families = [family for family in by_stem.values() if len(family) == len(names) > 1]
    rest = [column for column in columns if all(column not in family for family in families)]
    headed = [column for column in rest if column.topic == "score"]
    unknown = [column for column in rest if not column.topic and not column.marks]
    beside = [column for column in unknown if column.index - 1 in {name.index for name in names}]
    families += [each for each in (headed, beside, unknown) if len(each) == len(names) > 1][:1]
    halves = [f for f in (headed, *by_stem.values()) if len(f) == 2 and f[0].topic in ("score", "")]
    if len(names) in (4, 6) and halves and not any(family[0].stem for family in families):
        raise in_teams()
    if headed[1:] and not families:
        _give(dict.fromkeys(headed, Role.SCORE))  # The reader says that they are too many or few.
    # One "W" or "L" for a pair, or the winner's number.
    alone = [c for c in rest if len(names) == 2 and (c.marks or c.topic in ("winner", "result"))]
    return families + [[column] for column in alone + table.free("figures")]


def _refuse_teams(table: Table, groups: numbering.Groups) -> None:
    for column in table.free("text", "number", "mark"):
        sides = [
            [row[column.index] for row in group if row[column.index] != ""] for group in groups
        ]
        shared = sum(1 < len(set(each)) <= len(each) / 2 for each in sides) > len(groups) / 2
        if (column.topic == "team" and shared) or "partner" in column.key:
            raise Unreadable(str(in_teams()), "ignore")


def _propose_scores(
    table: Table, names: list[Column], families: list[Family], verdicts: list[Roles]
) -> bool:
    """Headings vouch for scores, and so does a winner who always has the best. Was either so?"""
    headed = [family for family in families if family[0].topic in ("score", "result")]
    totals = [family for family in families if family[0].topic == "total"]
    if headed and totals and (table.first(Role.ROUND) or _rises(_steps(table, totals[0], False))):
        totals = []
    judges: list[Roles] = [{}] if table.having(Role.WINNER, Role.PLACE) else verdicts
    sure = bool(totals or headed)
    families = totals + headed or sorted(families, key=_spread, reverse=True)[:MAX_RIVALS]
    likeliest = families[:1]
    if judges and not sure:
        votes = [
            (count, family)
            for family in families
            for judge in judges[:3]
            for count, *ends in [agreement(tried(table, judge | dict.fromkeys(family, Role.SCORE)))]
            if max(ends) >= count * 0.8 > 0
        ]
        fitting = [family for family in families if any(family is f for _count, f in votes)]
        families = fitting if fitting or judges == [{}] else families
        likeliest = families[:1] if fitting or all(map(_is_weak, judges)) else []
        # Two values, with all their ties, agree with the winners by chance.
        sure = any(count > 5 and _spread(family) > 0 for count, family in votes)
    for family in families:
        running = table.first(Role.ROUND) and families[1:] and _rises(_steps(table, family, True))
        rounds = family[1:] and not names[1:]
        unlike = len({column.stem for column in family}) > 1 and not family[0].topic
        likely = family in likeliest and not (unlike and judges and not sure)
        for column in family:
            column.propose(Role.SCORE)
            if families[1:] or rounds or unlike or (judges and not sure):
                column.ask(
                    _("Are these the scores?"),
                    Role.TOTAL if running else Role.SCORE,
                    likely,
                )
                column.answers += (Role.PLAYER,) if names[0].answers and column.answers else ()
    return sure and bool(families)


def _spread(family: Family) -> float:
    """Scores are whole, and differ more than ratings or codes do."""
    if family[0].kind == "figures":
        return 2
    numbers = [abs(number) for number in family[0].numbers if number % 1 == 0 and number < 10_000]
    return 1 - min(numbers) / max(*numbers, 1) if len(set(numbers)) > 2 else 0


def shows_absence(table: Table, flag: Column, scores: list[Column]) -> bool:
    """Whether "no" always goes with a score of 0."""
    absent = [row for row in table.rows if words.mark_in(row[flag.index]) is False]
    return bool(scores and absent) and not any(
        number_in(r[c.index]) for r in absent for c in scores
    )


def _is_weak(verdict: Roles) -> bool:
    """Anyone may deal, or be asked a yes or no, but W and L are results."""
    return any(column.kind == "text" or column.names & words.YES_OR_NO for column in verdict)


def weigh_verdicts(table: Table, verdicts: list[Roles], scored: bool) -> None:
    """Columns that single out a player, or put them in order, are believed if the scores agree."""
    doubted = []
    for roles in [] if table.having(Role.WINNER, Role.PLACE) else verdicts[:MAX_RIVALS]:
        matches = tried(table, roles)
        count, highest, lowest = agreement(matches)
        if count and highest == count:
            _give(roles)
            return
        winners = [sum(r.won or r.place == 1 for r in match.results) for match in matches]
        close = lowest == count > 2 or (count > 5 and highest > count * 0.8)
        if close or (not scored and winners.count(1) >= len(winners) * 0.8 > 0):
            doubted.append(roles)
    doubted.sort(key=_is_weak)
    for roles in doubted:
        unscored = not (scored or table.first(Role.SCORE))
        for column, role in roles.items():
            column.propose(role)
            if doubted[1:] or not unscored or column.numbers or column.names & words.YES_OR_NO:
                likely = roles is doubted[0] and (scored or unscored or not _is_weak(roles))
                column.ask(_("Does it say who won?"), role, likely)
                column.answers += (Role.SCORE,) if role == Role.PLACE else ()


def _steps(table: Table, columns: list[Column], within: bool) -> list[float]:
    """How each player's figure changes from one row to their next: `within` a match, or at all."""
    names, labels = table.having(Role.NAME), table.having(Role.DATE, Role.MATCH)
    series: dict[object, list[float]] = defaultdict(list)
    for number, group in enumerate(numbering.groups_of(table.rows, labels)):
        for row in group:
            for seat, column in enumerate(columns):
                who = row[names[seat % len(names)].index] if names else column
                if (figure := number_in(row[column.index])) is not None:
                    series[within and number, who].append(figure)
    return [later - earlier for each in series.values() for earlier, later in pairwise(each)]


def _rises(steps: list[float]) -> bool:
    return sum(step > 0 for step in steps) > 3 * sum(step < 0 for step in steps) + 1


def propose_totals(table: Table) -> None:
    """Scores that only rise are running totals. A round's winner is not the match's."""
    columns, rounds = table.having(Role.SCORE, Role.PLAYER), table.first(Role.ROUND)
    groups = numbering.groups_of(table.rows, table.having(Role.DATE, Role.MATCH))
    for column in table.having(Role.WINNER, Role.PLACE) if rounds and columns else []:
        if column.kind != "text" or any(
            len({r[column.index] for r in g} - {""}) > 1 for g in groups
        ):
            column.propose(Role.IGNORED)
    within = bool(rounds or any(c.chosen or c.answers for c in table.having(Role.MATCH)))
    steps = _steps(table, columns, within)
    ups, downs = [step for step in steps if step > 0], sum(step < 0 for step in steps)
    headed = within and any(column.topic == "total" for column in columns)
    sure = table.first(Role.TOTAL) or (rounds and not downs and (ups[7:] or headed))
    telling = ups[2:] if within else steps[7 + 3 * downs :] and len(set(ups)) > len(columns)
    likely = headed or (telling and _rises(steps))
    for column in columns:
        if sure and not column.answers:
            column.propose(Role.TOTAL)
        elif sure or likely:
            column.doubt(_("Are these running totals?"), Role.TOTAL, column.role)
