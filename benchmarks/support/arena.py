"""Matches between computer players, with a stopwatch on their thinking."""

import statistics
import time
from collections import defaultdict, deque
from typing import NamedTuple

from benchmarks.figures import Figure
from games.bots.arena import play_match, wilson_interval
from games.bots.strategies import choose_move
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.view import SeatView

PAUSE_SECONDS = 1.2


class Contest(NamedTuple):
    # The first bot's share of the wins and the low end of its interval, in percent.
    share: float
    low: float
    note: str


class TimedArena:
    """Keeps the CPU time of every real decision, and the views of the latest."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules, self.seed = rules, seed
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)
        self.views: deque[SeatView] = deque(maxlen=1000)

    def contest(self, bots: list[str], matches: int) -> Contest:
        played = (play_match(bots, self.rules, self.seed, n, self._choose) for n in range(matches))
        wins = sum(match.wins[0] for match in played)
        low, high = wilson_interval(wins, matches)
        note = f"{matches} matches, {low:.1%} to {high:.1%}"
        return Contest(100 * wins / matches, 100 * low, note)

    def thinking(self) -> list[Figure]:
        return [
            Figure(
                f"{level}: p99 thinking ÷ the pause",
                p99(seconds) / PAUSE_SECONDS,
                at_most=1,
                note=f"p99 {p99(seconds) * 1000:.1f} ms, slowest {max(seconds) * 1000:.0f} ms",
            )
            for level, seconds in self.seconds.items()
        ]

    def _choose(self, level: str, view: SeatView, seed: int) -> Move:
        start = time.process_time()
        move = choose_move(level, view, seed)
        if view.can_play:
            self.seconds[level].append(time.process_time() - start)
            self.views.append(view)
        return move


def p99(values: list[float]) -> float:
    return statistics.quantiles(values, n=100)[-1]
