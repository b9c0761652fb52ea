"""The solver's CPU time beside that of the PyPI package rummikub-solver, and its memory."""

import gc
import importlib
import json
import multiprocessing
import random
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path

from benchmarks.figures import Figure
from games.bots.arena import play_match
from games.bots.problem import Problem, problem_from_json
from games.bots.solver import best_play
from games.bots.strategies import choose_move
from games.engine.cards import JOKER, REAL_CARDS, SUITS, Card, Table, cards_on
from games.engine.moves import Move
from games.engine.plain import first_plain_play
from games.engine.rules import Rules
from games.engine.view import SeatView

POSITIONS = Path(__file__).parents[1] / "tests" / "cases" / "positions.jsonl"
Solver = Callable[[Problem], object]


def run() -> list[Figure]:
    lines = POSITIONS.read_text().splitlines()
    from_play = [problem_from_json(json.loads(line), Rules()) for line in lines]
    # First, while the solver's tables are still empty.
    ours = _seconds(_solve, from_play)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh_process:
        memory = fresh_process.submit(_memory).result()
    hard = list(_hard_positions(50))
    ours_hard = _seconds(_solve, hard)
    peer = _peer()
    theirs, theirs_hard = _seconds(peer, from_play), _seconds(peer, hard)
    return [
        *_compare(f"{len(from_play)} positions", ours, theirs, faster=10, slowest=2),
        *_compare("both jokers and 30 cards", ours_hard, theirs_hard),
        memory,
    ]


def _compare(
    name: str,
    ours: list[float],
    theirs: list[float],
    faster: float | None = None,
    slowest: float | None = None,
) -> list[Figure]:
    return [
        Figure(
            f"solver, {name}: as fast as the peer",
            sum(theirs) / sum(ours),
            at_least=faster,
            note=f"{sum(ours):.2f} s against {sum(theirs):.2f} s",
        ),
        Figure(
            f"solver, {name}: slowest ÷ the peer's",
            max(ours) / max(theirs),
            at_most=slowest,
            note=f"{max(ours) * 1000:.0f} ms against {max(theirs) * 1000:.0f} ms",
        ),
    ]


def _solve(problem: Problem) -> object:
    return best_play(*problem)


def _seconds(solve: Solver, problems: list[Problem]) -> list[float]:
    gc.collect()
    times = []
    for problem in problems:
        start = time.process_time()
        solve(problem)
        times.append(time.process_time() - start)
    return times


def _peer() -> Solver:
    """It knows no high aces and treats every joker as free, so only its time is compared."""
    try:
        peer = importlib.import_module("rummikub_solver")
    except ModuleNotFoundError:
        sys.exit("Install the peer first: pip install -r benchmarks/requirements.txt")
    ruleset = peer.RuleSet()

    def tile(card: Card) -> object:
        return ruleset.tiles[-1 if card.joker else SUITS.index(card.suit) * 13 + card.rank - 1]

    def solve(problem: Problem) -> object:
        state = ruleset.new_game()
        state.initial = False
        state.add_table(*map(tile, cards_on(problem.table)))
        state.add_rack(*map(tile, problem.hand))
        return ruleset.solve(state, peer.SolverMode.TOTAL_VALUE)

    solve(Problem((), REAL_CARDS, Rules()))  # Its first call builds the model, and is not timed.
    return solve


def _hard_positions(how_many: int) -> Iterator[Problem]:
    """Tables of what melds plainly among up to 70 cards, with 28 others and both jokers in hand."""
    rng = random.Random(1)
    for _ in range(how_many):
        pack, offered = list(REAL_CARDS * 2), rng.randint(0, 70)
        rng.shuffle(pack)
        loose = pack[:offered]
        table: Table = ()
        while play := first_plain_play(table, tuple(loose)):
            table = play.table
            for card in play.cards:
                loose.remove(card)
        yield Problem(table, (*rng.sample(loose + pack[offered:], 28), JOKER, JOKER), Rules())


def _memory() -> Figure:
    """Solve the positions of fresh matches, so that no growth can hide behind repeats."""
    sizes = {}
    solves = count(1)

    def solve_and_move(level: str, view: SeatView, seed: int) -> Move:
        # The greedy bot solves once for each move but a turn's first draw.
        move = choose_move(level, view, seed)
        if view.can_play and (done := next(solves)) in (1_000, 10_000):
            sizes[done] = _resident_megabytes()
        return move

    for number in count():
        play_match(["greedy"] * (2 + number % 4), Rules(), 1, number * 5, solve_and_move)
        if 10_000 in sizes:
            break
    return Figure(
        "solver memory: after 10,000 solves ÷ after 1,000",
        sizes[10_000] / sizes[1_000],
        at_most=1.2,
        note=f"{sizes[10_000]:.1f} MB against {sizes[1_000]:.1f} MB",
    )


def _resident_megabytes() -> float:
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmRSS"].split()[0]) / 1024
