"""Best-first search over the ranks, from the high ace down to the low one.

It builds on the dynamic programme of van Rijn, Takes and Vis, "The Complexity of Rummikub
Problems". Jokers are spent only where they help; the caller finds room for any left over.
"""

from collections.abc import Callable
from functools import cache
from heapq import heappop, heappush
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
# very fewest can take a hundred times as long as finding one that is as good or nearly.
HASTE = 1
IMPOSSIBLE = 1 << 24
_SETUP_WORK = 15  # Setting up a search takes about as long as this many steps of it.
_COSTS = tuple(POINT * min(rank, 10) for rank in range(HIGH_ACE + 1))
_STAGES = {HIGH_ACE: Stage.HIGH_ACE, 3: Stage.THREE, 2: Stage.TWO, 1: Stage.LOW_ACE}

Bound = Callable[[int, int], int]
Shares = tuple[Share, Share, Share, Share]
Trail = tuple["Trail", Shares] | None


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
    jokers = position.jokers
    # Ties go to the deepest node, and then to the oldest.
    queue: list[tuple[int, int, int, int, tuple[int, ...], int, bool, Trail]]
    queue = [(0, HIGH_ACE, 0, 0, (0, 0, 0, 0), jokers, True, None)]
    visited = set()
    order = 0

    while queue:
        estimate, rank, age, cost, runs, jokers, stale, trail = heappop(queue)
        if not rank:
            return Found(cost // POINT, _unwind(trail), jokers)
        if (rank, runs, jokers) in visited:
            continue
        if stale:
            # Spending a joker in one suit takes it from the other three.
            revised = cost + HASTE * rank
            for bound, state in zip(bounds, runs, strict=True):
                revised += bound(rank, state + jokers)
            if revised > estimate:
                if revised < limit:
                    heappush(queue, (revised, rank, age, cost, runs, jokers, False, trail))
                continue
        visited.add((rank, runs, jokers))
        budget.spend(1)

        weight, room = _COSTS[rank], limit - cost
        by_suit = []
        for suit, bound, state in zip(cards, bounds, runs, strict=True):
            options = []
            for left, moved, after, share in suit[rank][state + jokers]:
                price = left * weight + moved
                outlook = price + bound(rank - 1, after)
                if outlook < room:
                    options.append((outlook, price, after & ~JOKER_BITS, share))
            by_suit.append(options)

        clubs, diamonds, hearts, spades = by_suit
        for outlook_c, price_c, runs_c, share_c in clubs:
            for outlook_d, price_d, runs_d, share_d in diamonds:
                for outlook_h, price_h, runs_h, share_h in hearts:
                    for outlook_s, price_s, runs_s, share_s in spades:
                        outlook = outlook_c + outlook_d + outlook_h + outlook_s
                        if outlook >= room:
                            continue
                        shares = share_c, share_d, share_h, share_s
                        spent = _jokers_spent(shares)
                        if spent > jokers:
                            continue
                        order += 1
                        node = (
                            cost + outlook + HASTE * (rank - 1),
                            rank - 1,
                            order,
                            cost + price_c + price_d + price_h + price_s,
                            (runs_c, runs_d, runs_h, runs_s),
                            jokers - spent,
                            spent > 0,
                            (trail, shares),
                        )
                        heappush(queue, node)
    return None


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


@cache
def _jokers_spent(shares: Shares) -> int:
    """A rank's groups are valid once they hold three times the most cards from any one suit."""
    grouped = [share.to_groups for share in shares]
    return sum(share.jokers for share in shares) + max(0, 3 * max(grouped) - sum(grouped))


def _unwind(trail: Trail) -> list[Shares]:
    shares = []
    while trail:
        trail, step = trail
        shares.append(step)
    return shares
