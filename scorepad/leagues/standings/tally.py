"""One player's running figures. They take in a match at a time, and do not grow with history."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.figures import share_of as share_of

from ..models.league import Ranking, Scoring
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


class Merit(NamedTuple):
    """What a place depends on."""

    played: int
    score: float
    won: int
    points: float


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
    earlier: Sequence[float] | None = None
    # These hold pairs: a figure, and the entry that it came from.
    form: list[tuple[int, int]] = field(default_factory=list)
    best: list[tuple[float, int]] = field(default_factory=list)
    peaks: dict[str, tuple[float, int]] = field(default_factory=dict)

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

    def merit(self, scoring: Scoring) -> Merit:
        score = round(self._score(scoring), PRECISION)
        return Merit(self.played, score, self.won, round(self.points, PRECISION))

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
