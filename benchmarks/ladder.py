"""Whether each of the ten opponents is a fair step above the one below, in one-round matches."""

from itertools import pairwise

from benchmarks.figures import Figure
from benchmarks.support.arena import PAUSE_SECONDS, TimedArena
from games.bots.ladder import LADDER
from games.engine.rules import Rules

# Never used for tuning: after changing a level, tune on other seeds and then pick a new one.
SEED = 31415
# By the number of players. Only two have a target.
MATCHES = {2: 1000, 3: 180, 4: 120}
MATCHES_AT_THE_ENDS = 200


def run() -> list[Figure]:
    arena = TimedArena(Rules(rounds=1), SEED)
    figures = []
    for players, matches in MATCHES.items():
        least, most = (57, 77) if players == 2 else (None, None)
        for lower, higher in pairwise(LADDER):
            share, _, note = arena.contest([higher, *[lower] * (players - 1)], matches)
            name = f"{higher} against {players - 1} {lower}"
            figures.append(Figure(name, share, "%", most, least, note))
    # Both seats get the same deals, so equals split the wins but for a few chancy knocks.
    for level, released, most in (("level1", "beginner", 51), ("level10", "expert", None)):
        share, _, note = arena.contest([level, released], MATCHES_AT_THE_ENDS)
        figures.append(Figure(f"{level} against {released}", share, "%", most, 49, note))
    slowest = max(max(arena.seconds[level]) for level in LADDER) / PAUSE_SECONDS
    return [*figures, *arena.thinking(), Figure("slowest move ÷ the pause", slowest, at_most=1)]
