"""How good the coach's advice is, and how often its review can say why a round was lost."""

import statistics
import time

from benchmarks.figures import Figure
from games.bots.arena import play_match, wilson_interval
from games.bots.strategies import choose_move
from games.coach.analysis.advice import advise
from games.coach.analysis.defeat import Review, review_round
from games.engine.moves import DRAW, Move
from games.engine.record import PlayedRound
from games.engine.rules import Rules
from games.engine.view import SeatView

# Never used for tuning: after changing the coach, tune on other seeds and then pick a new one.
SEED = 57721
ROUNDS = 500
RULES = Rules(rounds=1)


def run() -> list[Figure]:
    series = (play_match(["pupil", "expert"], RULES, SEED, n, _advised) for n in range(ROUNDS))
    wins = sum(played.wins[0] == 1 for played in series)
    reviews, seconds = zip(*map(_greedys_review, range(ROUNDS)), strict=True)
    losses = [review for review in reviews if review.defeat]
    holdings = [defeat.holding for _, defeat in losses if defeat.holding]
    named, lost = sum(map(_names_cards, losses)), len(losses)
    decisive = sum(holding.winner_left is not None for holding in holdings)
    slowest = f"slowest {max(seconds) * 1000:.0f} ms"
    return [
        _share("rounds won against expert by following the advice", wins, ROUNDS, 40),
        _share("  by always making the largest play, as greedy does", ROUNDS - lost, ROUNDS),
        _share("greedy's losses whose review names the cards concerned", named, lost, 80),
        _share("  names cards that could have been held", len(holdings), lost),
        _share("  shows that holding them would have stopped the last play", decisive, lost),
        Figure(
            "a review's CPU time, median", statistics.median(seconds) * 1000, "ms", note=slowest
        ),
    ]


def _advised(name: str, view: SeatView, seed: int) -> Move:
    if name == "expert":
        return choose_move(name, view, seed)
    return advise(view).move if view.can_play else DRAW


def _greedys_review(number: int) -> tuple[Review, float]:
    record = play_match(["greedy", "expert"], RULES, SEED, number).record
    (played,) = record.rounds
    assert isinstance(played, PlayedRound)
    start = time.process_time()
    review = review_round(played, RULES, record.players.index("greedy"))
    return review, time.process_time() - start


def _names_cards(review: Review) -> bool:
    """What can be said of any loss, such as that the winner's hand was lower, does not count."""
    assert review.defeat
    finish = review.defeat.finish
    return bool(review.missed_win or review.defeat.holding or (finish and finish.built_on))


def _share(name: str, count: int, rounds: int, at_least: float | None = None) -> Figure:
    low, high = wilson_interval(count, rounds)
    note = f"{count} of {rounds}, {low:.1%} to {high:.1%}"
    return Figure(name, 100 * count / rounds, "%", at_least=at_least, note=note)
