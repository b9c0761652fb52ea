"""What a seat can guess about the other hands from their sizes and the cards it has not seen."""

import math
import random
from collections import Counter

from games.engine.cards import Card, cards_on, full_pack, hand_value
from games.engine.view import SeatView

TYPICAL_CARD = 7
# How much of the weight of a lost point lies in its bringing a rival to the target, and over
# how many points around the target that is spread.
TARGET_WEIGHT = 0.8
TARGET_SPREAD = 20
# How often a player who could have knocked is taken to have waited instead.
LIES_IN_WAIT = 0.25
SAMPLED_HANDS = 100


def unseen(view: SeatView) -> Counter[Card]:
    """The cards in the stock and in the other hands."""
    cards = Counter(full_pack(len(view.hand_sizes)))
    cards.subtract(card.physical for card in (*view.hand, *cards_on(view.table)))
    return +cards


def danger(view: SeatView) -> float:
    """How near the others are to ending the round: 1 for each who holds a single card."""
    return sum(map(_threat, _rivals(view).values()))


def expected_loss(view: SeatView, left: int) -> float:
    """What holding the whole hand, rather than playing it down to `left`, stands to give away."""
    rivals, rules = _rivals(view), view.rules
    extra = hand_value(view.hand) - left

    def reaches_target(total: float) -> float:
        return (1 + math.tanh((total - rules.target) / (2 * TARGET_SPREAD))) / 2

    loss = 0.0
    for seat, size in rivals.items():
        from_others = TYPICAL_CARD * (sum(rivals.values()) - size) + rules.out_bonus / 2
        total = (view.totals[seat] if view.totals else 0) + left + from_others
        nearer = reaches_target(total + extra) - reaches_target(total)
        cost = (1 - TARGET_WEIGHT) * extra + TARGET_WEIGHT * rules.target * nearer
        loss += _threat(size) * cost
    return loss


def undercut_risk(view: SeatView, left: int, rng: random.Random) -> float:
    """The chance that a knock which leaves this much is beaten."""
    beaten_by = left if view.rules.knock_tie == "undercut" else left - 1
    values = sorted(card.value for card in unseen(view).elements())
    safe = 1.0
    for size in _rivals(view).values():
        if sum(values[:size]) <= beaten_by:
            low = sum(sum(rng.sample(values, size)) <= beaten_by for _ in range(SAMPLED_HANDS))
            high = SAMPLED_HANDS - low
            safe *= high / (high + low * LIES_IN_WAIT)
    return 1 - safe


def _rivals(view: SeatView) -> dict[int, int]:
    return {seat: size for seat, size in enumerate(view.hand_sizes) if seat != view.seat}


def _threat(hand_size: int) -> float:
    return 0.5 ** (hand_size - 1)
