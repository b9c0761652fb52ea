"""What can be done with the copies of one card, given the runs that are open in its suit.

The answers depend on a few small counts only, so they are worked out once and shared by
every position. There are finitely many, which bounds the memory they take.
"""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")

# A suit's state is one integer, as it is hashed millions of times. From the lowest bits:
# jokers to spend, open runs of length 1, of length 2, of 3 or more, and aces used high.
JOKER_BITS = 0b111
SHORT_RUN_BITS = 0b111_111_000
_SINGLES, _PAIRS, _LONG, _ACES = 3, 6, 9, 12


class Stage(IntEnum):
    """The ranks at which runs behave differently, on the way down from the high ace."""

    HIGH_ACE = 0
    MIDDLE = 1
    THREE = 2
    TWO = 3
    LOW_ACE = 4


class Lying(NamedTuple):
    """How the copies of a card lie on the table now. `jokers` counts the free ones among them."""

    in_runs: int = 0
    in_groups: int = 0
    jokers: int = 0


class Share(NamedTuple):
    """How many copies go to runs and to groups, and how many of them are jokers."""

    to_runs: int
    to_groups: int
    jokers: int


# Copies left in hand, copies moved from where they lie, the suit's next state, and the share.
Choice = tuple[int, int, int, Share]


class Choices(dict[int, tuple[Choice, ...]]):
    """One card's choices in each state of its suit, cheapest first, filled in on demand."""

    def __init__(
        self, stage: Stage, must: int, may: int, fillers: tuple[int, ...], lying: Lying
    ) -> None:
        self.stage, self.must, self.may = stage, must, may
        self.fillers, self.lying = fillers, lying

    def __missing__(self, state: int) -> tuple[Choice, ...]:
        jokers = state & JOKER_BITS
        in_runs, in_groups, parked = self.lying
        choices = []
        for left, runs, share in _shares(self.stage, self.must, self.may, parked, state):
            to_runs, to_groups, spent = share
            if to_groups:
                spent += self.fillers[to_groups - 1]
            if spent <= jokers:
                moved = max(0, in_runs - to_runs) + max(0, in_groups - to_groups)
                choices.append(_one_copy((left, moved, runs + jokers - spent, share)))
        self[state] = result = _one_copy(tuple(sorted(choices)))
        return result


choices_for = cache(Choices)
_copies: dict[Any, Any] = {}


def _one_copy(value: T) -> T:
    """Most answers equal earlier ones, and sharing them keeps the tables small."""
    kept: T = _copies.setdefault(value, value)
    return kept


@cache
def fillers_needed(copies: tuple[int, ...]) -> tuple[tuple[int, ...], ...]:
    """For each suit of a rank: the fewest jokers it takes to group 1, 2, 3 or 4 of its copies."""

    def needed(own: int, groups: int) -> int:
        partners = sum(min(count, groups) for count in copies) - min(own, groups)
        return min(3, max(0, 2 * groups - partners))

    return tuple(tuple(needed(own, groups) for groups in (1, 2, 3, 4)) for own in copies)


@cache
def _shares(
    stage: Stage, must: int, may: int, parked: int, state: int
) -> tuple[tuple[int, int, Share], ...]:
    """Each way to share out a card, with the copies it leaves and the runs then open."""
    jokers, singles, pairs, long, aces = (
        state >> shift & 0b111 for shift in (0, _SINGLES, _PAIRS, _LONG, _ACES)
    )
    if stage is Stage.LOW_ACE:
        must, may, aces = must - aces, may - aces, 0
    short, open_runs = singles + pairs, singles + pairs + long
    most_runs = open_runs if stage >= Stage.TWO else may + jokers
    # A joker that leads a run could as well trail it, unless the run ends at the low ace.
    bridging = jokers if stage is Stage.THREE else open_runs

    shares = []
    for share in _splits(may, jokers, range(short, most_runs + 1)):
        to_runs, to_groups, spent = share
        if spent > parked and (to_groups or spent > bridging):
            continue
        real = to_runs + to_groups - spent
        if stage is Stage.HIGH_ACE:
            if to_groups:
                continue
            left, aces = 0, real  # The low ace settles what is left.
        else:
            left = may - real
            if real < must or (left and to_runs < open_runs):
                continue
        # Short runs are served first, then long ones; only what remains starts new runs.
        extended = min(long, to_runs - short)
        started = to_runs - short - extended
        runs = started << _SINGLES | singles << _PAIRS | pairs + extended << _LONG
        shares.append(_one_copy((left, runs | aces << _ACES, share)))
    return tuple(shares)


def _splits(copies: int, jokers: int, run_counts: range) -> Iterator[Share]:
    for to_runs in run_counts:
        for to_groups in range(copies + jokers - to_runs + 1):
            yield _one_copy(Share(to_runs, to_groups, max(0, to_runs + to_groups - copies)))
