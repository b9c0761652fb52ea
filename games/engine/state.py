"""The whole position of a round, hidden cards included."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from .cards import Card, Hand, Table
from .rules import Rules


class End(StrEnum):
    KNOCK = "knock"
    OUT = "out"
    STOCK = "stock"


@dataclass(frozen=True, slots=True)
class State:
    rules: Rules
    hands: tuple[Hand, ...]
    stock: tuple[Card, ...]
    turn: int
    table: Table = ()
    drawn: int = 0
    # The turns without a draw still to come, once the stock has run out.
    last_turns: int = 0
    # When this is set, `turn` stays with the seat that made the last move.
    end: End | None = None


@dataclass(frozen=True, slots=True)
class Deal:
    dealer: int
    hands: tuple[Hand, ...]
    stock: tuple[Card, ...]

    def start(self, rules: Rules) -> State:
        return State(rules, self.hands, self.stock, turn=(self.dealer + 1) % len(self.hands))


def deal(shuffled: Sequence[Card], players: int, dealer: int, rules: Rules) -> Deal:
    """Deal from a pack that the caller has shuffled."""
    size = rules.hand_size
    hands = tuple(tuple(shuffled[seat * size : (seat + 1) * size]) for seat in range(players))
    return Deal(dealer, hands, tuple(shuffled[players * size :]))
