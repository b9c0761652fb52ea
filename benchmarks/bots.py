"""How strong the computer players are, and how long they think."""

import asyncio
import time
from itertools import pairwise

from benchmarks.figures import Figure
from benchmarks.support.arena import TimedArena, p99
from games.bots import pool
from games.bots.solver import best_play
from games.bots.strategies import LEVELS
from games.engine.cards import full_pack
from games.engine.rules import Rules
from games.engine.view import SeatView

# Never used for tuning: after changing a strategy, tune on other seeds and then pick a new one.
SEED = 2718


def run() -> list[Figure]:
    arena = TimedArena(Rules(), SEED)
    figures = []
    for lower, higher in pairwise(LEVELS[:-1]):
        share, low, note = arena.contest([higher, lower], 100)
        figures.append(Figure(f"{higher} against {lower}", share, "%", note=note))
        figures.append(Figure("  low end of its interval", low, "%", at_least=50))
    for rivals, matches, target in ((1, 400, 98), (3, 800, 55)):
        share, _, note = arena.contest(["expert", *["greedy"] * rivals], matches)
        figures.append(Figure(f"expert against {rivals} greedy", share, "%", None, target, note))
    return [*figures, *arena.thinking(), asyncio.run(_beside_a_full_queue(list(arena.views)))]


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
        p99(loaded) / p99(idle),
        at_most=3,
        note=f"{p99(loaded) * 1000:.1f} ms against {p99(idle) * 1000:.1f} ms",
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
