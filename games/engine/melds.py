"""What makes a group or a run."""

from collections.abc import Iterable

from .cards import ACE, KING, SUITS, Card, Meld
from .errors import BadMeld, gettext_noop

MIN_MELD = 3
HIGH_ACE = KING + 1


def sort_meld(cards: Iterable[Card]) -> Meld:
    """Lay cards out as they are read: a run from low to high, a group by suit."""
    meld = tuple(sorted(cards))
    if 1 < len(meld) < KING and meld[0].rank == ACE and meld[-1].rank == KING:
        return (*meld[1:], meld[0])
    return meld


def meld_fault(meld: Meld) -> str | None:
    """The sentence that says why these cards are not a meld, or None if they are one."""
    ranks = {card.rank for card in meld}
    suits = {card.suit for card in meld}
    if 0 in ranks:
        return gettext_noop("Say which card the joker stands for in %(cards)s.")
    if len(meld) < MIN_MELD:
        return gettext_noop("%(cards)s is too short: a meld has at least three cards.")
    if len(ranks) == 1:
        if len(suits) == len(meld):
            return None
        return gettext_noop("%(cards)s is not a group: its suits must all differ.")
    if len(suits) > 1:
        return BadMeld.template
    if len(ranks) < len(meld):
        return gettext_noop("%(cards)s is not a run: it holds the same card twice.")
    if _in_sequence(ranks) or _in_sequence({HIGH_ACE if rank == ACE else rank for rank in ranks}):
        return None
    if {KING, ACE, 2} <= ranks:
        return gettext_noop("%(cards)s is not a run: an ace is high or low, never both.")
    return gettext_noop("%(cards)s is not a run: its cards must follow each other.")


def is_meld(meld: Meld) -> bool:
    return meld_fault(meld) is None


def check_meld(meld: Meld) -> None:
    if fault := meld_fault(meld):
        raise BadMeld(fault, cards=meld)


def openings(meld: Meld) -> list[Card]:
    """The real cards that could join a valid meld as it lies."""
    first, *_, last = sort_meld(meld)
    if first.rank == last.rank:
        taken = {card.suit for card in meld}
        return [Card(first.rank, suit) for suit in SUITS if suit not in taken]
    if len(meld) == KING:
        return []
    ranks = [first.rank - 1] if first.rank != ACE else []
    if last.rank != ACE:
        ranks.append(last.rank % KING + 1)
    return [Card(rank, first.suit) for rank in dict.fromkeys(ranks)]


def _in_sequence(ranks: set[int]) -> bool:
    return max(ranks) - min(ranks) == len(ranks) - 1
