"""The solver's CPU time beside that of the PyPI package rummikub-solver, and its memory."""

import gc
import importlib
import json
import random
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.figures import Figure
from games.bots.problem import Problem, problem_from_json
from games.bots.solver import best_play
from games.engine.cards import JOKER, REAL_CARDS, SUITS, Card, Table, cards_on, full_pack
from games.engine.plain import first_plain_play
from games.engine.rules import Rules

POSITIONS = Path(__file__).parents[1] / "tests" / "cases" / "positions.jsonl"
Solver = Callable[[Problem], object]


def run() -> list[Figure]:
    lines = POSITIONS.read_text().splitlines()
    from_play = [problem_from_json(json.loads(line), Rules()) for line in lines]
    # First, while the solver's tables are still empty and the peer is not yet in memory.
    ours = _seconds(_solve, from_play)
    memory = _memory()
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


def _dealt(rng: random.Random, pack: list[Card], offered: int, held: int) -> Problem:
    """A table of what melds plainly among `offered` cards, and a hand from the others."""
    rng.shuffle(pack)
    loose = pack[:offered]
    table: Table = ()
    while play := first_plain_play(table, tuple(loose)):
        table = play.table
        for card in play.cards:
            loose.remove(card)
    return Problem(table, tuple(rng.sample(loose + pack[offered:], held)), Rules())


def _hard_positions(count: int) -> Iterator[Problem]:
    rng = random.Random(1)
    for _ in range(count):
        table, hand, rules = _dealt(rng, list(REAL_CARDS * 2), rng.randint(0, 70), 28)
        yield Problem(table, (*hand, JOKER, JOKER), rules)


def _memory() -> Figure:
    """Every position is new, so nothing that is remembered can hide behind repeats."""
    rng = random.Random(2)
    sizes = []
    for solves in (1_000, 9_000):
        for _ in range(solves):
            _solve(_dealt(rng, list(full_pack(4)), rng.randint(0, 70), rng.randint(1, 20)))
        sizes.append(_resident_megabytes())
    early, late = sizes
    return Figure(
        "solver memory: after 10,000 solves ÷ after 1,000",
        late / early,
        at_most=1.2,
        note=f"{late:.1f} MB against {early:.1f} MB",
    )


def _resident_megabytes() -> float:
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmRSS"].split()[0]) / 1024
