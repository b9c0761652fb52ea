"""Best-first search over the ranks, from the high ace down to the low one.

It builds on the dynamic programme of van Rijn, Takes and Vis, "The Complexity of Rummikub
Problems". Jokers are spent only where they help; the caller finds room for any left over.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from games.engine.melds import HIGH_ACE

from ..budget import Budget
from .choices import (
    JOKER_BITS,
    SHORT_RUN_BITS,
    Choices,
    Lying,
    Share,
    Stage,
    choices_for,
    fillers_needed,
)
from .position import Position

# One point left in hand outweighs moving every card, so tidiness only ever breaks ties.
POINT = 1024
# Each rank still to do counts as this many cards moved. Proving that an arrangement moves the
# very fewest can take tens of times as long as finding one that is as good or nearly.
HASTE = 1
IMPOSSIBLE = 1 << 24
_SETUP_WORK = 15  # Setting up a search takes about as long as this many steps of it.
_PAIRINGS_PER_STEP = 16
_COSTS = tuple(POINT * min(rank, 10) for rank in range(HIGH_ACE + 1))
_STAGES = {HIGH_ACE: Stage.HIGH_ACE, 3: Stage.THREE, 2: Stage.TWO, 1: Stage.LOW_ACE}

Bound = Callable[[int, int], int]
Shares = tuple[Share, ...]  # One for each suit.
Runs = tuple[int, ...]  # Each suit's state, without its jokers.
Trail = tuple["Trail", Shares] | None
# The search keeps plain tuples, which are several times quicker to make than named ones.
# Estimate, rank to do next, age, cost so far, runs, jokers, whether one was just spent, trail:
Node = tuple[int, int, int, int, Runs, int, bool, Trail]
# Least cost from here down, cost at this rank, the suit's next runs, share:
Option = tuple[int, int, int, Share]
# The same for two suits, with the jokers they spend, the cards they group, and the most of one:
Pair = tuple[int, int, Runs, Shares, int, int, int]


class Found(NamedTuple):
    left: int
    shares: list[Shares]  # From the low ace up to the high one.
    spare_jokers: int


def search(
    position: Position, lying: list[list[Lying]], below: int, budget: Budget
) -> Found | None:
    """The sharing of cards that leaves the least value, if that is less than `below`."""
    budget.spend(_SETUP_WORK)
    cards = _choices(position, lying)
    bounds = [_suit_bound(suit) for suit in cards]
    limit = below * POINT
    # Ties go to the deepest node, and then to the oldest.
    queue: list[Node] = [(0, HIGH_ACE, 0, 0, (0, 0, 0, 0), position.jokers, True, None)]
    cheapest: dict[tuple[int, Runs, int], int] = {}
    ages = count(1)

    while queue:
        estimate, rank, age, cost, runs, jokers, spent_one, trail = heappop(queue)
        if not rank:
            return Found(cost // POINT, _unwind(trail), jokers)
        if cheapest.get((rank, runs, jokers), cost) < cost:
            continue
        if spent_one:
            # Spending a joker in one suit takes it from the other three.
            revised = cost + HASTE * rank
            for bound, state in zip(bounds, runs, strict=True):
                revised += bound(rank, state + jokers)
            if revised > estimate:
                if revised < limit:
                    heappush(queue, (revised, rank, age, cost, runs, jokers, False, trail))
                continue

        weight, room, lower = _COSTS[rank], limit - cost, rank - 1
        by_suit = []
        for suit, bound, state in zip(cards, bounds, runs, strict=True):
            options: list[Option] = []
            for left, moved, after, share in suit[rank][state + jokers]:
                price = left * weight + moved
                outlook = price + bound(lower, after)
                if outlook < room:
                    options.append((outlook, price, after & ~JOKER_BITS, share))
            by_suit.append(options)
        clubs, diamonds, hearts, spades = by_suit
        first, second = _pairs(clubs, diamonds, jokers), _pairs(hearts, spades, jokers)
        budget.spend(1 + len(first) * len(second) // _PAIRINGS_PER_STEP)

        for outlook, price, runs_a, shares_a, jokers_a, grouped_a, most_a in first:
            for outlook_b, price_b, runs_b, shares_b, jokers_b, grouped_b, most_b in second:
                # A rank's groups are valid with three times the most cards from any one suit.
                fillers = 3 * (most_a if most_a > most_b else most_b) - grouped_a - grouped_b
                spare = jokers - jokers_a - jokers_b - (fillers if fillers > 0 else 0)
                if spare < 0 or outlook + outlook_b >= room:
                    continue
                onward, paid = runs_a + runs_b, cost + price + price_b
                if paid < cheapest.get((lower, onward, spare), IMPOSSIBLE):
                    cheapest[lower, onward, spare] = paid
                    guess = cost + outlook + outlook_b + HASTE * lower
                    path = trail, shares_a + shares_b
                    node = guess, lower, next(ages), paid, onward, spare, spare < jokers, path
                    heappush(queue, node)
    return None


def _pairs(one: list[Option], other: list[Option], jokers: int) -> list[Pair]:
    pairs: list[Pair] = []
    for outlook_a, price_a, runs_a, share_a in one:
        _, grouped_a, jokers_a = share_a
        for outlook_b, price_b, runs_b, share_b in other:
            _, grouped_b, jokers_b = share_b
            if jokers_a + jokers_b <= jokers:
                pair = (
                    outlook_a + outlook_b,
                    price_a + price_b,
                    (runs_a, runs_b),
                    (share_a, share_b),
                    jokers_a + jokers_b,
                    grouped_a + grouped_b,
                    grouped_a if grouped_a > grouped_b else grouped_b,
                )
                pairs.append(pair)
    return pairs


def _choices(position: Position, lying: list[list[Lying]]) -> list[list[Choices]]:
    """The choices of each card, by suit and then by rank."""
    by_rank = []
    for rank in range(1, HIGH_ACE + 1):
        face = 1 if rank == HIGH_ACE else rank
        must, may = position.must[face], position.may[face]
        stages = (_STAGES.get(rank, Stage.MIDDLE),) * 4
        fillers = fillers_needed(tuple(may))
        by_rank.append(map(choices_for, stages, must, may, fillers, lying[rank]))
    # There is no rank 0: the low ace is repeated there so that ranks can serve as indexes.
    return [[suit[0], *suit] for suit in zip(*by_rank, strict=True)]


def _suit_bound(cards: list[Choices]) -> Bound:
    """The least one suit can cost from a rank down, with all the help the others could give."""
    known: list[dict[int, int]] = [{} for _ in cards]

    def bound(rank: int, state: int) -> int:
        best = known[rank].get(state)
        if best is not None:
            return best
        if not rank:
            return IMPOSSIBLE if state & SHORT_RUN_BITS else 0
        best, weight, below = IMPOSSIBLE, _COSTS[rank], known[rank - 1]
        for left, moved, after, _ in cards[rank][state]:
            price = left * weight + moved
            if price >= best:
                break
            rest = below.get(after)
            price += bound(rank - 1, after) if rest is None else rest
            if price < best:
                best = price
        known[rank][state] = best
        return best

    return bound


def _unwind(trail: Trail) -> list[Shares]:
    shares = []
    while trail:
        trail, step = trail
        shares.append(step)
    return shares
