"""Ratings, by OpenSkill. Its Bradley-Terry model is the one that treats ties correctly."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from openskill.models import BradleyTerryFull

MODEL = BradleyTerryFull()
# The rating shown is the estimated skill, scaled so that everyone starts at 1000.
SCALE = 40
START = round(MODEL.mu * SCALE)
PROVISIONAL_BELOW = 10
TRAIL_LENGTH = 100


@dataclass
class Skill:
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma
    matches: int = 0
    # The day and rating after every `stride`th match, for the chart. It is thinned as it fills.
    trail: list[tuple[str, int]] = field(default_factory=list)
    stride: int = 1
    last_day: str = ""

    @property
    def rating(self) -> int:
        return round(self.mu * SCALE)

    @property
    def history(self) -> list[tuple[str, int]]:
        """The trail, up to the latest match."""
        latest = [(self.last_day, self.rating)] if self.matches % self.stride else []
        return [*self.trail, *latest]

    def move_to(self, mu: float, sigma: float, day: str) -> None:
        self.mu, self.sigma, self.last_day = mu, sigma, day
        self.matches += 1
        if self.matches % self.stride == 0:
            self.trail.append((day, self.rating))
        if len(self.trail) == TRAIL_LENGTH:
            self.trail = self.trail[1::2]
            self.stride *= 2


def rate(skills: Sequence[Skill], places: Sequence[int], day: str) -> None:
    teams = [[MODEL.rating(skill.mu, skill.sigma)] for skill in skills]
    for skill, (after,) in zip(skills, MODEL.rate(teams, ranks=list(places)), strict=True):
        skill.move_to(after.mu, after.sigma, day)
