"""How much each of a few house rules takes away from holding cards back."""

from benchmarks.figures import Figure
from games.bots.arena import play_match
from games.engine.moves import DRAW
from games.engine.record import PlayedRound
from games.engine.rules import Rules

SEED = 314
CANDIDATES = (
    Rules(),
    Rules(must_play=False),
    Rules(draws=2),
    Rules(hand_size=7),
    Rules(knock_limit=15),
    Rules(knock_limit=25),
    Rules(knock_limit=25, draws=2),
)


def run() -> list[Figure]:
    return [measure(rules) for rules in CANDIDATES]


def measure(rules: Rules, matches: int = 200) -> Figure:
    bots = ["expert", "greedy", "greedy", "greedy"]
    wins = sum(play_match(bots, rules, SEED, number).wins[0] for number in range(matches))
    name = ", ".join(f"{rule} {value}" for rule, value in rules.changes().items()) or "defaults"
    two, four = (_stock_runs_out(players, rules) for players in (2, 4))
    return Figure(
        f"hoarder against 3 greedy: {name}",
        100 * wins / matches,
        "%",
        note=f"among hoarders the stock runs out in {two:.0%} (2 players), {four:.0%} (4)",
    )


def _stock_runs_out(players: int, rules: Rules, rounds: int = 50) -> float:
    emptied: list[bool] = []
    while len(emptied) < rounds:
        # Among equal bots the other seats of a deal would only repeat it.
        record = play_match(["expert"] * players, rules, SEED, len(emptied) * players).record
        emptied += [
            played.moves.count(DRAW) == len(played.deal.stock)
            for played in record.rounds
            if isinstance(played, PlayedRound)
        ]
    return sum(emptied) / len(emptied)
