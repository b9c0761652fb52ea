"""Matches between computer players, on duplicate deals."""

import math
import multiprocessing
import os
import random
import signal
import statistics
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from games.engine.cards import full_pack
from games.engine.moves import Move, apply
from games.engine.record import PlayedRound, Record
from games.engine.rules import Rules
from games.engine.scoring import Outcome, outcome_of, score_match
from games.engine.state import deal
from games.engine.view import SeatView, view_for

from .own import is_own, own_move
from .strategies import choose_move

Chooser = Callable[[str, SeatView, int], Move]
_Z_95 = statistics.NormalDist().inv_cdf(0.975)


class Played(NamedTuple):
    # Each bot's share of the win, in the order the bots were named.
    wins: tuple[float, ...]
    outcomes: tuple[Outcome, ...]
    record: Record


def play_match(
    bots: Sequence[str], rules: Rules, seed: int, number: int, choose: Chooser = choose_move
) -> Played:
    """Match `number` of a series. Each set of deals is played once from every seat."""
    players = len(bots)
    deals, shift = divmod(number, players)
    seated = [(seat - shift) % players for seat in range(players)]
    shuffler = random.Random(f"deals {seed} {deals}")
    luck = random.Random(f"moves {seed} {number}")
    dealer = shuffler.randrange(players)
    rounds: list[PlayedRound] = []
    outcomes: list[Outcome] = []

    while not (score := score_match(outcomes, players, rules)).over:
        pack = list(full_pack(players))
        shuffler.shuffle(pack)
        dealt = deal(pack, players, (dealer + len(rounds)) % players, rules)
        state, moves = dealt.start(rules), []
        while (outcome := outcome_of(state)) is None:
            view = view_for(state, state.turn, score.running)
            bot, chance = bots[seated[state.turn]], luck.getrandbits(32)
            moves.append(own_move(bot, state, view) if is_own(bot) else choose(bot, view, chance))
            state = apply(state, moves[-1])
        rounds.append(PlayedRound(dealt, tuple(moves)))
        outcomes.append(outcome)

    winners = [bot for bot, place in zip(seated, score.places, strict=True) if place == 1]
    names = player_names(bots)
    return Played(
        wins=tuple(1 / len(winners) if bot in winners else 0 for bot in range(players)),
        outcomes=tuple(outcomes),
        record=Record(tuple(names[bot] for bot in seated), rules, tuple(rounds)),
    )


def play_series(
    bots: Sequence[str], rules: Rules, seed: int, matches: int, workers: int
) -> Iterator[Played]:
    """The matches in order. The number of workers changes nothing but the time taken."""
    play = partial(play_match, bots, rules, seed)
    if workers == 1:
        yield from map(play, range(matches))
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), follow_parent)
    try:
        yield from pool.map(play, range(matches))
    finally:
        pool.shutdown(cancel_futures=True)


def player_names(bots: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for bot in bots:
        seen[bot] += 1
        names.append(bot if seen[bot] == 1 else f"{bot} {seen[bot]}")
    return names


def wilson_interval(wins: float, matches: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the normal one, it stays honest near 0 and 1."""
    centre = (wins + _Z_95**2 / 2) / (matches + _Z_95**2)
    spread = math.sqrt(max(0, wins * (matches - wins)) / matches + _Z_95**2 / 4)
    margin = _Z_95 * spread / (matches + _Z_95**2)
    return max(0.0, centre - margin), min(1.0, centre + margin)


def follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end when it ends, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
