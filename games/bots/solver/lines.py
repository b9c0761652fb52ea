"""Lines of cards that melds are cut from: one for the runs of a suit, one for a rank's groups.

A line holds a count for each of its slots, and a meld's shape is the set of slots it takes.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from games.engine.cards import ACE, KING, RANKS, SUITS, Card, Meld
from games.engine.melds import HIGH_ACE, MIN_MELD, sort_meld

from .position import SUIT_INDEX

Shape = frozenset[int]


class Line(NamedTuple):
    faces: tuple[Card, ...]
    shapes: tuple[Shape, ...]  # Smallest first.
    can_meld: Callable[[list[int]], bool]


def _form_runs(counts: list[int]) -> bool:
    singles = pairs = long = 0
    for count in counts:
        spare = count - singles - pairs
        if spare < 0:
            return False
        extended = long if long < spare else spare
        singles, pairs, long = spare - extended, singles, pairs + extended
    return not singles and not pairs


def _form_groups(counts: list[int]) -> bool:
    return sum(counts) >= MIN_MELD * max(counts)


_RUNS = tuple(
    frozenset(range(low, low + length))
    for length in range(MIN_MELD, KING + 1)
    for low in range(HIGH_ACE - length + 1)
)
_GROUPS = tuple(frozenset(suits) for size in (3, 4) for suits in combinations(range(4), size))

# The four suits, then the thirteen ranks.
LINES = (
    *(Line(tuple(Card(rank, suit) for rank in (*RANKS, ACE)), _RUNS, _form_runs) for suit in SUITS),
    *(Line(tuple(Card(rank, suit) for suit in SUITS), _GROUPS, _form_groups) for rank in RANKS),
)


def group_line(rank: int) -> int:
    return len(SUITS) + rank - 1


class Place(NamedTuple):
    line: int
    shape: Shape
    joker_slots: tuple[int, ...]


@lru_cache(maxsize=4096)
def place_of(meld: Meld) -> Place:
    cards = sort_meld(meld)
    first = cards[0]
    if first.rank == cards[1].rank:
        line, slots = group_line(first.rank), [SUIT_INDEX[card.suit] for card in cards]
    else:
        line, slots = SUIT_INDEX[first.suit], [first.rank - 1 + step for step in range(len(cards))]
    jokers = tuple(slot for slot, card in zip(slots, cards, strict=True) if card.joker)
    return Place(line, frozenset(slots), jokers)


def cut(line: Line, counts: list[int], old: list[Shape]) -> tuple[list[Shape | None], list[Shape]]:
    """Cut a line into melds, using up `counts`: what each old shape becomes, and the new ones.

    Old melds are kept whole where they can be, and failing that are made longer.
    """

    def take(shape: Shape) -> bool:
        for slot in shape:
            if not counts[slot]:
                return False
        for slot in shape:
            counts[slot] -= 1
        if line.can_meld(counts):
            return True
        for slot in shape:
            counts[slot] += 1
        return False

    heirs = [shape if take(shape) else None for shape in old]
    for index, shape in enumerate(old):
        if heirs[index] is None:
            longer = (other for other in line.shapes if other > shape)
            heirs[index] = next(filter(take, longer), None)
    new = []
    while any(counts):
        new.append(next(filter(take, reversed(line.shapes))))
    return heirs, new
