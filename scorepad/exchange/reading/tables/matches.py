"""The plain reader: it gathers rows into matches as the roles say."""

import datetime
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from math import inf

from django.utils.translation import gettext as _

from ..cells import words
from ..cells.numbers import ascii_text, is_fault, number_in
from ..files.grid import Cell, Row, text_of
from ..names import exact_key, loose_key
from ..results import Result
from ..understood import Ambiguous, Column, Role
from .headings import Table
from .seats import Seats, has_a_row_a_player
from .values import Values, bad_cell

# What a row shares with the rest of its match: its date, its number, and its block of rows.
Label = tuple[datetime.date | None, str, object]


@dataclass(slots=True)
class Match:
    rows: list[Row]
    date: datetime.date | None
    number: str
    # Each player's results, by round.
    lines: dict[str, dict[float, Result]] = field(default_factory=dict)
    results: list[Result] = field(default_factory=list)


@lru_cache(maxsize=8192)
def label_of(cell: Cell) -> str:
    """The same for 7, "07" and "#7"; empty for a cell that says nothing."""
    if (number := number_in(text_of(cell).lstrip("#"))) is not None:
        return text_of(number)
    return "" if words.is_dash(str(cell)) or cell in ('"', "〃") else loose_key(str(cell))


@lru_cache(maxsize=8192)
def round_in(cell: Cell) -> float | None:
    found = re.fullmatch(r"\D*([0-9]{1,9})\D*", ascii_text(text_of(cell)))
    return float(found[1]) if found else number_in(cell)


class Reader:
    def __init__(self, table: Table, values: Values) -> None:
        self.table, self.reading, self.choices = table, values.reading, values.choices
        self.seats, self.dates = Seats(table, values), values.dates(table)
        self.date, self.round = table.first(Role.DATE), table.first(Role.ROUND)
        self.numbering, self.running = table.having(Role.MATCH), bool(table.first(Role.TOTAL))
        # An evening or a table may see several matches.
        self.numbered = any(column.topic != "sitting" for column in self.numbering)
        self.by_player = has_a_row_a_player(self.seats.names)
        self.key_of = loose_key if self.reading.typed else exact_key
        self.rows = [(row, results) for row in table.rows if (results := self._results(row))]
        self.labels = self._labels()
        self.carried = self.running and not self.round and self._totals_carry_on()

    def matches(self) -> list[Match]:
        kept, skip = list[Match](), self.choices.skip
        before: dict[str, float] = defaultdict(float)
        for match in self._gathered():
            if not (skip and any(row.spot.key in skip for row in match.rows)):
                results = [self._joined(match, key, before) for key in match.lines]
                match.results, match.lines = self.seats.with_winners(match.rows, results), {}
                kept.append(match)
            elif match.rows[1:]:
                self.reading.warn(_("A row that is left out takes the rest of its match with it."))
        return kept

    def _results(self, row: Row) -> list[Result]:
        if self.choices.skip and self.reading.skips(row.spot, self.choices, row.text):
            return [Result(text_of(row[self.seats.names[0].index]) if self.by_player else "")]
        if not (results := self.seats.results(row)):
            self.reading.leave_out(row.spot, _("It holds no scores."), row.text)
        return results

    def _totals_carry_on(self) -> bool:
        """Whether they run on from match to match, and do not start again with each."""
        series = defaultdict(list)
        for (_row, results), label in zip(self.rows, self.labels, strict=True):
            for result in results:
                series[result.name].append((label, result.score or 0))
        steps = [
            b[1] >= a[1] for each in series.values() for a, b in pairwise(each) if a[0] != b[0]
        ]
        return sum(steps) > len(steps) * 0.9

    def _gathered(self) -> list[Match]:
        matches: list[Match] = []
        latest: dict[object, Match] = {}
        turns = self._turns()
        start = min(turns, default=0)
        for (row, results), label, turn in zip(self.rows, self.labels, turns, strict=True):
            date, number, _block = label
            # A match may have been finished on another day.
            match = latest.get(label) or (latest.get(number) if number and turn > start else None)
            if match is None or not self._goes_on(match, row, results, turn):
                match = latest[label] = latest[number] = Match([], date, number)
                matches.append(match)
            match.rows.append(row)
            for result in results:
                rounds = match.lines.setdefault(self.key_of(result.name), {})
                rounds[turn if self.round else len(rounds)] = result
        # A slip in one row's date would take its player out of the match.
        for pair in pairwise(matches) if self.by_player and self.numbered else ():
            lone, other = sorted(pair, key=lambda match: len(match.lines))
            stray = len(lone.lines) == 1 and not lone.lines.keys() & other.lines.keys()
            wanted = lone.rows[0].spot.key not in self.choices.skip
            if stray and wanted and self.date and lone.number == other.number:
                cause = _("“%(value)s” is not the date of the rest of its match.")
                raise bad_cell(lone.rows[0], self.date, cause)
        return matches

    def _goes_on(self, match: Match, row: Row, results: list[Result], turn: float) -> bool:
        """Whether a row with the match's date and number is part of it, or starts the next."""
        earlier = [match.lines.get(self.key_of(result.name), {}) for result in results]
        if self.round:
            again = any(turn in rounds for rounds in earlier)
            if again and self.numbered and row.spot.key not in self.choices.skip:
                raise bad_cell(row, self.round, _("Round “%(value)s” is in this match twice."))
            begun = len(match.lines) > 1 and all(max(each) > turn for each in match.lines.values())
            return self.numbered or not (again or begun)
        if self.by_player:
            if any(earlier) and not self.numbered:
                message = _(
                    "Nothing numbers the matches, so a new one starts where a name comes again."
                )
                self.reading.warn(message, row.spot)
            return self.numbered or not any(earlier)
        if self.running and not self.numbered:
            pairs = [
                (new, each[max(each)]) for new, each in zip(results, earlier, strict=True) if each
            ]
            rise = sum((new.score or 0) - (old.score or 0) for new, old in pairs)
            return bool(pairs) and rise >= 0 and not self.carried
        return self.numbered

    def _joined(self, match: Match, key: str, before: dict[str, float]) -> Result:
        """A player's rounds as one result."""
        rounds = [result for _turn, result in sorted(match.lines[key].items())]
        twice = rounds[1:] and self.by_player and not self.round
        if twice and (len(match.lines) == 1 or len(set(map(len, match.lines.values()))) > 1):
            name = self.seats.names[0]
            own = [row for row in match.rows if self.key_of(text_of(row[name.index])) == key]
            raise bad_cell((own or match.rows)[-1], name, _("%(value)s is in this match twice."))
        scores = [result.score for result in rounds if result.score is not None]
        if not scores or not (rounds[1:] or self.carried):
            return rounds[-1]
        score = scores[-1] - before[key] if self.running else sum(scores)
        before[key] = scores[-1] * self.carried
        return rounds[-1]._replace(score=round(score, 6))

    def _turns(self) -> list[float]:
        turns = [0.0]
        for row, _results in self.rows:
            cell = row[self.round.index] if self.round else ""
            turn = round_in(cell) if label_of(cell) else turns[-1]
            if self.round and turn is None and row.spot.key not in self.choices.skip:
                raise bad_cell(row, self.round, _("“%(value)s” is not the number of a round."))
            turns.append(turn or 0)
        return turns[1:]

    def _labels(self) -> list[Label]:
        numbers = [self._numbers(column) for column in self.numbering]
        used = {row.spot.row for row in self.table.rows + self.table.passed_over}
        labels: list[Label] = []
        block, time = 0, list[str]()
        for index, (row, _results) in enumerate(self.rows):
            # Without numbers, an empty row or another time of day ends a match too.
            block += not numbers and row.spot.row - 1 not in used
            if self.date and row[self.date.index] != "" and not (numbers or self.round):
                time = re.findall(r"\d+:[\d:]+", text_of(row[self.date.index]))
            number = " ".join(each[index] for each in numbers)
            labels.append((self.dates.get(row.spot), number, (block, *time)))
        # A match's first row may lack the date that its others have.
        for index in range(1, len(labels) - 1) if numbers else ():
            opens = labels[index - 1][1] != labels[index][1] == labels[index + 1][1]
            if opens and self.date and self.rows[index][0][self.date.index] == "":
                labels[index] = labels[index + 1]
        return labels

    def _numbers(self, column: Column) -> list[str]:
        """The column's labels. An empty one is the one above, where it can be nothing else."""
        read = label_of if self.reading.typed else text_of
        labels = [read(row[column.index]) for row, _results in self.rows]
        merged, times = not any(a and a == b for a, b in pairwise(labels)), Counter(labels)
        for index, (row, results) in enumerate(self.rows):
            cell, skipped = row[column.index], row.spot.key in self.choices.skip
            unclear = self.reading.typed and (is_fault(cell) or words.is_absent(text_of(cell)))
            if unclear and not skipped:
                raise bad_cell(row, column, _("“%(value)s” does not say which match this is."))
            lone = self.by_player and not merged and times[labels[index]] == 1 and labels[index]
            if labels[index] and not (unclear or lone):
                continue
            near = range(index + 1, min(index + 30, len(labels)))
            above = labels[index - 1] if index else ""
            below = next(filter(None, (labels[n] for n in near)), "")
            there = {self.key_of(self.rows[n][1][0].name) for n in near if labels[n] == below}
            seated = not self.round and self.key_of(results[0].name) in there
            # The 11 in 1, 1, 11, 2, 2 is a slip, but the 2 in 1, 1, 2, 3, 3 is a match.
            in_turn = (round_in(below) or inf) - (round_in(above) or 0) not in (0, 1)
            if lone and in_turn and not unclear:
                continue
            if skipped or (above and not lone and (merged or seated or below in ("", above))):
                labels[index] = above or below
            elif way := self.choices.joins.get(row.spot.key):
                labels[index] = {"above": above, "below": below}.get(way) or f"{row.spot.key}?"
            else:
                raise _which_match(row, bool(above), bool(lone))
        return labels


def _which_match(row: Row, any_above: bool, slip: bool) -> Ambiguous:
    question = _("In %(row)s (%(text)s), the number is missing or odd. Which match is it part of?")
    above = {"above": _("The one above")} if any_above else {}
    answers = (above if slip else {}) | {"below": _("The one below")} | above
    answers["neither"] = _("Neither: it starts a match")
    return Ambiguous(question % {"row": row.spot, "text": row.text}, "joins", answers, row.spot.key)
