"""Cards, their values, and the packs they come in."""

from collections.abc import Iterable
from typing import NamedTuple

SUITS = ("C", "D", "H", "S")
RANK_NAMES = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
ACE, KING = 1, 13
RANKS = range(ACE, KING + 1)
JOKER_VALUE = 25
MIN_PLAYERS, MAX_PLAYERS = 2, 5


class Card(NamedTuple):
    """A real card, a joker in a hand (rank 0), or a joker that stands for this rank and suit."""

    rank: int
    suit: str
    joker: bool = False

    @property
    def value(self) -> int:
        return JOKER_VALUE if self.joker else min(self.rank, 10)

    @property
    def face(self) -> "Card":
        """The real card that this one is, or stands for."""
        return Card(self.rank, self.suit) if self.joker else self

    @property
    def physical(self) -> "Card":
        """The card as it is held: a joker without its declaration."""
        return JOKER if self.joker else self

    def as_joker(self) -> "Card":
        return Card(self.rank, self.suit, joker=True)

    def __str__(self) -> str:
        if not self.rank:
            return "JK"
        name = RANK_NAMES[self.rank] + self.suit
        return f"JK={name}" if self.joker else name


Hand = tuple[Card, ...]
Meld = tuple[Card, ...]
Table = tuple[Meld, ...]

JOKER = Card(0, "", joker=True)
REAL_CARDS = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)


def pack_count(players: int) -> int:
    return 1 if players == MIN_PLAYERS else 2


def full_pack(players: int) -> tuple[Card, ...]:
    """Every card in play for this many players, unshuffled."""
    return (*REAL_CARDS, JOKER) * pack_count(players)


def hand_value(cards: Iterable[Card]) -> int:
    return sum(card.value for card in cards)


def sort_hand(cards: Iterable[Card]) -> Hand:
    return tuple(sorted(cards, key=lambda card: (card.joker, card.suit, card.rank)))


def cards_on(table: Table) -> list[Card]:
    return [card for meld in table for card in meld]
