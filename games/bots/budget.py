"""Thinking is limited by work done, not by the clock, so a seeded match repeats exactly."""

import math
from dataclasses import dataclass


class OutOfBudget(Exception):
    """The thinking has used all the work it was allowed."""


@dataclass(slots=True)
class Budget:
    """The steps of the solver's search that may still be taken."""

    steps: float = math.inf

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfBudget
