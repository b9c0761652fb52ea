"""What a run is asked to do, and what it found."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


@dataclass(frozen=True)
class Plan:
    set_up: str
    matches: int
    minutes: int
    seed: int
    short: bool
    tables_at_once: int
    moves_between_faults: int
    patience: float
    logs: Path | None


class Problem(NamedTuple):
    kind: str
    where: str
    detail: str

    def __str__(self) -> str:
        return f"{self.kind} at {self.where}: {self.detail}"


@dataclass
class Report:
    counts: Counter[str] = field(default_factory=Counter)
    problems: list[Problem] = field(default_factory=list)

    def show(self, title: str) -> None:
        counts = [*sorted(self.counts.items()), ("problems", len(self.problems))]
        lines = [f"{number:>9} {name}" for name, number in counts]
        print(title, *lines, *self.problems, sep="\n", flush=True)
