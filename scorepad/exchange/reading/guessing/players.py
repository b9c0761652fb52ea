"""Where no column holds names, which headings are players."""

from collections import Counter
from collections.abc import Callable
from statistics import fmean, median

from django.utils.translation import gettext as _

from ..cells import words
from ..cells.numbers import are_places, number_in, place_in
from ..limits import MAX_RIVALS
from ..names import loose_key
from ..tables.headings import Table
from ..tables.seats import player_of
from ..understood import Ambiguous, Choices, Column, Role
from . import figures, numbering
from .scales import cells_under

_FORMULAS: list[Callable[[list[float]], float]] = [
    *(sum, max, min, len, fmean),
    lambda scores: max(scores) - min(scores),
    lambda scores: scores[0] - scores[1],
]


def propose(table: Table) -> None:
    columns, given = table.free("number", "mark"), table.having(Role.PLAYER, Role.TOTAL)
    # Where each has several columns, one kind of them holds the results.
    owners = Counter(loose_key(column.owner) for column in table.columns if column.owner)
    shared = [c for c in given + columns if owners[loose_key(c.owner)] > 1 and ":" not in c.key]
    likely = given + [c for c in columns if c not in shared and _may_be_a_name(c, columns)]
    likely += [c for c in shared if c not in given and c.stem in {other.stem for other in given}]
    for topic in ("score", "", "total", "?", "place", "winner", "result"):
        kind = [c for c in columns if c.topic == topic and c.owner and c not in likely]
        if not set(likely) & set(shared):
            # One who seldom plays has little but zeros, like a column of flags.
            stems = {c.stem for c in kind if topic != "?" or not c.marks}
            likely += [c for c in kind if c in shared and c.stem in stems]
        if not likely[1:] and topic:
            likely += kind
    ticks, scores = [c for c in likely if c.marks], [c for c in likely if not c.marks]
    if len(worded := [column for column in ticks if not column.names & words.YES_OR_NO]) > 1:
        ticks, likely = worded, [column for column in likely if column in worded + scores]
    winners = [sum(bool(words.mark_in(row[c.index])) for c in ticks) for row in table.rows]
    wins = ticks[1:] and winners.count(1) > len(winners) * 0.7
    for column in likely:
        if wins and scores[1:] and all(tick.names & words.YES_OR_NO for tick in ticks):
            column.ask(_("Is this a player?"), Role.PLAYER, column in max(ticks, scores, key=len))
        elif wins and column in scores:
            if scores[1:] or ticks[0].kind == "number":
                column.ask(_("Is this a player?"), Role.PLAYER, False)
        # Beside real scores, a column of yes and no is somebody's tick box.
        elif wins or column.kind == "number" or not scores[1:]:
            column.propose(Role.PLAYER)
    _ignore_derived(table)
    _doubt_by_heading(table)


def _may_be_a_name(column: Column, columns: list[Column]) -> bool:
    if columns[2:] and numbering.counts(column):
        # Places, and a few low scores, may count up by chance.
        most = 5 if len(column.cells) > 5 else 20
        figured = [c for c in columns if not c.marks or min(c.numbers, default=0) == 1]
        low = [c for c in figured if set(c.numbers) <= {*range(most + 1)}]
        if len(set(column.cells)) > 5 or (column in low and len(low) <= min(2, len(columns) / 2)):
            return False
    if column.topic in ("name", "team"):
        # "Player 1" over numbers is a player. "Players" over numbers counts them.
        return not words.is_term(column.heading)
    if column.topic in ("", "score"):
        return bool(column.owner) or not column.topic
    return column.topic in words.ASIDES and len(column.owner) > 1


def _ignore_derived(table: Table) -> None:
    for column in table.having(Role.PLAYER)[2:][-MAX_RIVALS:]:
        before = [other for other in table.having(Role.PLAYER) if other.index < column.index]
        lines = [
            (value, scores)
            for row in table.rows[:60]
            if (value := number_in(row[column.index])) is not None
            if len(scores := [s for c in before if (s := number_in(row[c.index])) is not None]) > 1
        ]
        # Few or small numbers agree with a formula by chance.
        telling = lines[2:] and max(abs(s) for _value, scores in lines for s in scores) >= 10
        if telling and any(all(abs(f(s) - value) < 0.051 for value, s in lines) for f in _FORMULAS):
            column.propose(Role.IGNORED, _("It is worked out from the other columns."))


def _doubt_by_heading(table: Table) -> None:
    question, players = _("Is this a player?"), table.having(Role.PLAYER)
    worded = [column for column in players if column.topic in ("score", "?", "total")]
    unknown = [column for column in players if column.topic == "?"]
    placed = are_places(cells_under(row, players) for row in table.rows)
    for column in players:
        unlike = len(worded) > max(2, len(players) / 2) and not column.topic
        # "High score" is nobody, among plain names.
        if column.topic in words.ASIDES or unlike or (worded == [column] and players[2:]):
            column.ask(question, Role.PLAYER, len(column.cells) < len(table.rows))
        elif players[2:] and not placed and numbering.counts(column):
            column.ask(question, Role.PLAYER, column is not players[0])
            column.answers += (Role.MATCH, Role.ROUND) if column.answers else ()
        elif column in unknown and len({other.stem for other in unknown}) > 1:
            column.ask(_("Are these the scores?"), Role.PLAYER, column.stem == unknown[0].stem)
    for column in table.free("text", "number", "figures") if players else []:
        between = players[0].index < column.index < players[-1].index
        if column.kind == "number":
            # Somebody may be called Min, or Mano.
            usual, numbers = median(players[0].numbers or [0]), column.numbers or [0]
            alike = min(numbers) < usual < max(numbers) and not numbering.counts(column)
            seated = between or len(column.cells) < len(table.rows) * 0.85
            if alike and seated and column.heading.istitle() and not column.owner:
                column.ask(question, Role.PLAYER, False)
        elif column.heading and not column.topic and not column.names & {c.key for c in players}:
            # A few words where a player's scores belong are to be refused, not passed over.
            if len(column.cells) <= 3 and (between or not players[1:]):
                column.propose(Role.PLAYER)
            elif len(column.numbers) >= len(column.cells) / 4:
                column.ask(question, Role.PLAYER)


def propose_flags(table: Table) -> None:
    players = {loose_key(player_of(c)): c for c in table.having(Role.PLAYER, Role.TOTAL)}
    flags = [c for c in table.free("number", "mark") if c.marks and loose_key(c.owner) in players]
    for column in flags:
        kin = [other for other in flags if other.stem == column.stem]
        present = min(sum(bool(words.mark_in(row[c.index])) for c in kin) for row in table.rows)
        absent = present > 1 and figures.shows_absence(
            table, column, [players[loose_key(column.owner)]]
        )
        if column.topic in ("winner", "played") or absent:
            column.propose(Role.WINNER if column.topic == "winner" else Role.PLAYED)
    pointers = [c for c in table.free("text") if c.topic == "winner" or c.names & players.keys()]
    for column in [c for c in pointers if c.topic == "winner"][:1]:
        column.propose(Role.WINNER)
    # Beside the winner's name, two ticks in a row say who played.
    ticks = table.having(Role.PLAYER)
    counts = [sum(bool(words.mark_in(row[c.index])) for c in ticks) for row in table.rows]
    for column in ticks if pointers and all(c.marks for c in ticks) and median(counts) > 1 else []:
        column.propose(Role.PLAYED)
    verdicts = [{c: Role.WINNER} for c in pointers if c.topic in ("", "result")]
    figures.weigh_verdicts(table, verdicts, scored=bool(table.having(Role.PLAYER, Role.TOTAL)))


def kind_of_cells(table: Table, choices: Choices) -> str:
    """Whether the players' columns hold scores, places or wins."""
    players = table.having(Role.PLAYER)
    # One slip among ones and zeros is to be refused, not to turn them all into scores.
    numbers = {number for column in players for number in column.numbers}
    if not players or not all(0 <= number <= len(players) for number in numbers):
        return "scores"
    rows = [cells_under(row, players) for row in table.rows if row.spot.key not in choices.skip]
    rows = [
        cells for cells in rows if any(place_in(c) or words.mark_in(c) is not None for c in cells)
    ]
    if numbers <= {0, 1} and any(words.mark_in(cell) for cells in rows for cell in cells):
        if all(len(cells) == 1 for cells in rows):
            question = _("Only the winners are marked. Did everyone play in every match?")
            answers = {"winners": _("Yes, an empty cell means “lost”"), "wins": _("No")}
            raise Ambiguous(question, "cells", answers)
        return "scores" if numbers and (choices.lowest_wins or table.first(Role.ROUND)) else "wins"
    if not rows or not are_places(rows):
        return "scores"
    if choices.lowest_wins or not numbers or all(column.topic == "place" for column in players):
        return "places"
    if len(rows) > 2 and len(set(map(tuple, rows))) > 1:
        question = _("Every row counts 1, 2, 3… Are these places or scores?")
        answers = {"places": _("Places: 1 is the winner"), "scores": _("Scores")}
        raise Ambiguous(question, "cells", answers)
    return "scores"
