"""A play, described for showing to a person."""

from dataclasses import dataclass

from games.bots.budget import Budget
from games.bots.eager import hand_after
from games.bots.solver import best_play
from games.engine.cards import Hand, Table, hand_value, sort_hand
from games.engine.changes import keep_places, what_changed
from games.engine.rules import Rules

# Far beyond any position from play. It only stops a contrived one from holding a worker.
MOST_STEPS = 200_000


@dataclass(frozen=True, slots=True)
class Play:
    before: Table
    table: Table
    added: Hand
    moved: Hand
    left: Hand

    @classmethod
    def between(cls, before: Table, hand: Hand, after: Table) -> "Play":
        table = keep_places(before, after)
        added, moved = what_changed(before, table)
        return cls(before, table, added, moved, sort_hand(hand_after(before, hand, table)))

    @property
    def laid(self) -> Hand:
        """The cards that leave the hand, as they were held."""
        return sort_hand(card.physical for card in self.added)

    @property
    def value_left(self) -> int:
        return hand_value(self.left)

    @property
    def old_melds(self) -> Table:
        """The melds that the play changes, as they were."""
        return _without(self.before, self.table)

    @property
    def new_melds(self) -> Table:
        return _without(self.table, self.before)

    @property
    def kept_melds(self) -> Table:
        return _without(self.before, self.old_melds)


def find_play(table: Table, hand: Hand, rules: Rules) -> Play | None:
    """The play that leaves the least value in hand. Raises `OutOfBudget`."""
    after = best_play(table, hand, rules, Budget(MOST_STEPS))
    return Play.between(table, hand, after) if after else None


def _without(table: Table, others: Table) -> Table:
    """With two packs a meld can lie there twice, so each of `others` cancels only one."""
    rest = list(table)
    for meld in others:
        if meld in rest:
            rest.remove(meld)
    return tuple(rest)
