"""One player's running figures. They take in a match at a time, and do not grow with history."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from games.figures import share_of as share_of

from ..models.league import Ranking, Scoring, TieBreak
from .ratings import PROVISIONAL_BELOW, Skill

FORM_LENGTH = 5
# Sums of fractions that should be equal differ in their last bits.
PRECISION = 9


class Finish(NamedTuple):
    """How one member did in one match."""

    entry_id: int
    day: str
    place: int
    share: float
    total: float
    margin: float
    rounds_won: int
    # The value left in their hand, added up over this many rounds.
    left: int = 0
    rounds: int = 0
    # The place of every member at the table.
    rivals: Mapping[int, int] = {}


class Merit(NamedTuple):
    """What a place depends on."""

    played: int
    score: float
    won: int
    points: float
    left_a_round: float | None = None
    edges: Mapping[str, int] = {}


@dataclass
class Tally:
    played: int = 0
    won: int = 0
    shares: float = 0
    points: float = 0
    league_points: int = 0
    rounds_won: int = 0
    rating: int | None = None
    rated_matches: int = 0
    streak: int = 0
    last_day: str = ""
    # The merit before `last_day`, to show movement.
    earlier: Sequence[Any] | None = None
    # These hold pairs: a figure, and the entry that it came from.
    form: list[tuple[int, int]] = field(default_factory=list)
    best: list[tuple[float, int]] = field(default_factory=list)
    peaks: dict[str, tuple[float, int]] = field(default_factory=dict)
    # These are kept only for the tie-breaks that need them.
    left: int = 0
    rounds: int = 0
    # By an opponent's id, as JSON has it: the times ahead of them, less the times behind.
    edges: dict[str, int] = field(default_factory=dict)

    @property
    def left_a_round(self) -> float | None:
        """A mean, so that playing more does not count against anyone."""
        return round(self.left / self.rounds, PRECISION) if self.rounds else None

    @property
    def share(self) -> float:
        return self.shares / self.played

    @property
    def is_provisional(self) -> bool:
        return self.rated_matches < PROVISIONAL_BELOW

    def add(self, finish: Finish, skill: Skill, scoring: Scoring) -> None:
        if finish.day != self.last_day:
            self.earlier = self.merit(scoring) if self.played else None
            self.last_day = finish.day
        won = finish.place == 1
        self.played += 1
        self.won += won
        self.shares += finish.share
        self.points += finish.total
        self.league_points += scoring.points_for(finish.place)
        self.rounds_won += finish.rounds_won
        self.streak = self.streak + 1 if won else 0
        self.rating, self.rated_matches = skill.rating if skill.matches else None, skill.matches
        self.form = [*self.form, (finish.place, finish.entry_id)][-FORM_LENGTH:]
        if scoring.counted_best:
            self.best.append((_worth(finish, scoring), finish.entry_id))
            self.best.sort(key=lambda pair: -pair[0])
            del self.best[scoring.counted_best :]
        self._note_peaks(finish)
        self._note_tie_breaks(finish, scoring)

    def merit(self, scoring: Scoring) -> Merit:
        score = round(self._score(scoring), PRECISION)
        points = round(self.points, PRECISION)
        return Merit(self.played, score, self.won, points, self.left_a_round, dict(self.edges))

    def _score(self, scoring: Scoring) -> float:
        if self.best:
            best = sum(worth for worth, _entry in self.best)
            return best / len(self.best) if scoring.ranking == Ranking.SHARE else best
        scores: dict[str, float] = {
            Ranking.SHARE: self.share,
            Ranking.WINS: self.won,
            Ranking.POINTS: self.points,
            Ranking.PLACES: self.league_points,
            Ranking.RATING: self.rating or 0,
        }
        return scores[scoring.ranking]

    def _note_tie_breaks(self, finish: Finish, scoring: Scoring) -> None:
        if scoring.weighs_hands:
            self.left += finish.left
            self.rounds += finish.rounds
        if TieBreak.HEAD_TO_HEAD in scoring.tie_breaks:
            for rival, place in finish.rivals.items():
                if place != finish.place:
                    edge = 1 if finish.place < place else -1
                    self.edges[str(rival)] = self.edges.get(str(rival), 0) + edge

    def _note_peaks(self, finish: Finish) -> None:
        figures = {"total": finish.total, "margin": finish.margin, "streak": self.streak}
        if self.rating and not self.is_provisional:
            figures["rating"] = self.rating
        for name, figure in figures.items():
            if figure > self.peaks.get(name, (0, 0))[0]:
                self.peaks[name] = (figure, finish.entry_id)


def _worth(finish: Finish, scoring: Scoring) -> float:
    """What one match adds to the figure that ranks."""
    worth: dict[str, float] = {
        Ranking.SHARE: finish.share,
        Ranking.WINS: int(finish.place == 1),
        Ranking.POINTS: finish.total,
        Ranking.PLACES: scoring.points_for(finish.place),
    }
    return worth[scoring.ranking]
