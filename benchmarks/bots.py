"""How strong the computer players are, and how long they think."""

import asyncio
import statistics
import time
from itertools import pairwise

from benchmarks.figures import Figure
from games.bots import pool
from games.bots.arena import play_match, wilson_interval
from games.bots.solver import best_play
from games.bots.strategies import LEVELS, choose_move
from games.engine.cards import full_pack
from games.engine.moves import Move
from games.engine.rules import Rules
from games.engine.view import SeatView

# Never used for tuning: after changing a strategy, tune on other seeds and then pick a new one.
SEED = 2718
PAUSE_SECONDS = 1.2


class Stopwatch:
    """Stands in for `choose_move`, and keeps the CPU time and view of every real decision."""

    def __init__(self) -> None:
        self.seconds: dict[str, list[float]] = {level: [] for level in LEVELS}
        self.views: list[SeatView] = []

    def __call__(self, level: str, view: SeatView, seed: int) -> Move:
        start = time.process_time()
        move = choose_move(level, view, seed)
        if view.can_play:
            self.seconds[level].append(time.process_time() - start)
            self.views.append(view)
        return move


def run() -> list[Figure]:
    stopwatch = Stopwatch()
    figures = []
    for lower, higher in pairwise(LEVELS[:-1]):
        share, low, note = _contest([higher, lower], 100, stopwatch)
        figures.append(Figure(f"{higher} against {lower}", share, "%", note=note))
        figures.append(Figure("  low end of its interval", low, "%", at_least=50))
    for rivals, matches, target in ((1, 400, 98), (3, 800, 55)):
        share, _, note = _contest(["expert", *["greedy"] * rivals], matches, stopwatch)
        figures.append(Figure(f"expert against {rivals} greedy", share, "%", None, target, note))
    for level, seconds in stopwatch.seconds.items():
        note = f"p99 {_p99(seconds) * 1000:.1f} ms, slowest {max(seconds) * 1000:.0f} ms"
        ratio = _p99(seconds) / PAUSE_SECONDS
        figures.append(Figure(f"{level}: p99 thinking ÷ the pause", ratio, at_most=1, note=note))
    return [*figures, asyncio.run(_beside_a_full_queue(stopwatch.views[-1000:]))]


def _contest(bots: list[str], matches: int, stopwatch: Stopwatch) -> tuple[float, float, str]:
    """The first bot's share of the wins and the low end of its interval, in percent."""
    wins = sum(play_match(bots, Rules(), SEED, n, stopwatch).wins[0] for n in range(matches))
    low, high = wilson_interval(wins, matches)
    return 100 * wins / matches, 100 * low, f"{matches} matches, {low:.1%} to {high:.1%}"


async def _beside_a_full_queue(views: list[SeatView]) -> Figure:
    await pool.bot_move("expert", views[0], SEED)
    await pool.think(abs, 0)
    await _move_times(views)  # Fills the worker's tables.
    idle = await _move_times(views)
    askers = [asyncio.create_task(_keep_asking()) for _ in range(pool.MAX_WAITING + 1)]
    loaded = await _move_times(views)
    for asker in askers:
        asker.cancel()
    return Figure(
        "bot move p99: full thinking queue ÷ idle",
        _p99(loaded) / _p99(idle),
        at_most=3,
        note=f"{_p99(loaded) * 1000:.1f} ms against {_p99(idle) * 1000:.1f} ms",
    )


async def _keep_asking() -> None:
    while True:
        await pool.think(best_play, (), full_pack(4), Rules())


async def _move_times(views: list[SeatView]) -> list[float]:
    times = []
    for view in views:
        start = time.perf_counter()
        await pool.bot_move("expert", view, SEED)
        times.append(time.perf_counter() - start)
    return times


def _p99(values: list[float]) -> float:
    return statistics.quantiles(values, n=100)[-1]
