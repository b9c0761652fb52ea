"""A match's scores laid out for reading, in a fixed number of queries."""

from dataclasses import dataclass

from games import results
from games.engine.rules import Rules
from games.engine.scoring import RoundResult, score_round
from games.models import Match, Round, RoundScore, Seat


@dataclass(frozen=True)
class Cell:
    seat: Seat
    score: RoundScore
    running: int
    ended_it: bool


@dataclass(frozen=True)
class Row:
    round: Round
    result: RoundResult
    cells: list[Cell]

    @property
    def winners(self) -> list[Cell]:
        return [self.cells[number] for number in self.result.winners]

    @property
    def low(self) -> int:
        return min(self.result.outcome.left)

    @property
    def points(self) -> int:
        return max(self.result.points)

    @property
    def differences(self) -> list[tuple[Cell, int]]:
        """Each hand that did not win, with how far above the lowest it is."""
        return [
            (cell, cell.score.left - self.low)
            for number, cell in enumerate(self.cells)
            if number not in self.result.winners
        ]


@dataclass(frozen=True)
class Line:
    """One player's way to their total."""

    seat: Seat
    running: int
    to_go: int
    game_bonus: int
    round_bonus: int


@dataclass(frozen=True)
class Scoreboard:
    match: Match
    rules: Rules
    rows: list[Row]
    lines: list[Line]
    reached_target: bool
    played_out: bool = False

    @property
    def full_bar(self) -> int:
        """What fills a player's progress bar: the target, or where there is none, the lead."""
        if self.rules.rounds:
            return max([1, *(line.running for line in self.lines)])
        return self.rules.target

    @property
    def has_broken_tie(self) -> bool:
        """Whether what was left in hand put two equal totals in different places."""
        totals = {line.seat.total for line in self.lines}
        placed = {(line.seat.total, line.seat.place) for line in self.lines}
        return (
            self.rules.place_ties == "cards_left" and bool(self.rows) and len(placed) > len(totals)
        )

    @property
    def by_place(self) -> list[Line]:
        return sorted(self.lines, key=lambda line: (line.seat.place or 0, -line.seat.total))

    @property
    def winners(self) -> list[Line]:
        return [line for line in self.lines if line.seat.place == 1]

    @property
    def overtaken(self) -> list[Line]:
        """Whoever reached the target, when round bonuses gave the match to someone who did not."""
        if any(not line.to_go for line in self.winners):
            return []
        return [line for line in self.lines if self.winners and not line.to_go]


def scoreboard(match: Match) -> Scoreboard:
    rules = match.rules
    seats = list(match.seats.select_related("player__merged_into"))
    if not seats:
        return Scoreboard(match, rules, [], [], reached_target=False)
    rounds = results.scored_rounds(match, seats)
    result = results.tally(match, seats, rounds)
    running = [0] * len(seats)
    rows = []
    for round, scores in rounds:
        running = [total + score.points for total, score in zip(running, scores, strict=True)]
        cells = [
            Cell(seat, score, total, seat == round.by)
            for seat, score, total in zip(seats, scores, running, strict=True)
        ]
        rows.append(Row(round, score_round(results.outcome_from(round, scores), rules), cells))
    target = 0 if rules.rounds else rules.target
    lines = [
        Line(seat, total, max(target - total, 0), game_bonus, round_bonus)
        for seat, total, game_bonus, round_bonus in zip(
            seats, result.running, result.game_bonuses, result.round_bonuses, strict=True
        )
    ]
    return Scoreboard(match, rules, rows, lines, result.reached_target, result.played_out)
