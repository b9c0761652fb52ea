"""What a play changed, and where its melds should lie so that the table looks familiar."""

from collections import Counter
from typing import NamedTuple

from .cards import Card, Table, cards_on


class Changes(NamedTuple):
    added: tuple[Card, ...]
    moved: tuple[Card, ...]


def keep_places(before: Table, after: Table) -> Table:
    """Order `after` so that each meld lies where most of it lay before. New melds fill gaps."""
    heirs = _heirs(before, after)
    newcomers = [meld for index, meld in enumerate(after) if index not in heirs.values()]
    placed = []
    for place in range(len(before)):
        if place in heirs:
            placed.append(after[heirs[place]])
        elif newcomers:
            placed.append(newcomers.pop(0))
    return (*placed, *newcomers)


def what_changed(before: Table, after: Table) -> Changes:
    """The cards that came from the hand, and those that left the meld they were in."""
    origins = {new: before[old] for old, new in _heirs(before, after).items()}
    arrivals = [
        card
        for index, meld in enumerate(after)
        for card in meld
        if card not in origins.get(index, ())
    ]
    from_hand = Counter(card.physical for card in cards_on(after))
    from_hand.subtract(card.physical for card in cards_on(before))
    added, moved = [], []
    for card in arrivals:
        if from_hand[card.physical] > 0:
            from_hand[card.physical] -= 1
            added.append(card)
        else:
            moved.append(card)
    return Changes(tuple(added), tuple(moved))


def _heirs(before: Table, after: Table) -> dict[int, int]:
    """Pair old melds with the new ones that hold most of their cards, by index."""
    heirs: dict[int, int] = {}
    unclaimed = dict(enumerate(after))
    for old, meld in enumerate(before):
        same = next((new for new, other in unclaimed.items() if other == meld), None)
        if same is not None:
            heirs[old] = same
            del unclaimed[same]
    overlaps = sorted(
        (-len(set(meld) & set(other)), old, new)
        for old, meld in enumerate(before)
        if old not in heirs
        for new, other in unclaimed.items()
    )
    for overlap, old, new in overlaps:
        if overlap and old not in heirs and new in unclaimed:
            heirs[old] = new
            del unclaimed[new]
    return heirs
