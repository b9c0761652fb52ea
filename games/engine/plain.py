"""Plain plays: one card laid off, or one meld from the hand, with nothing rearranged."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from .cards import JOKER, KING, RANKS, SUITS, Card, Hand, Meld, Table
from .melds import MIN_MELD, openings, sort_meld

SMALLEST_MELDS: tuple[Meld, ...] = (
    *(
        tuple(Card(rank, suit) for suit in suits)
        for rank in RANKS
        for suits in combinations(SUITS, MIN_MELD)
    ),
    *(
        tuple(Card((low + step) % KING + 1, suit) for step in range(MIN_MELD))
        for suit in SUITS
        for low in range(KING - 1)
    ),
)


class PlainPlay(NamedTuple):
    cards: Hand
    table: Table


def plain_plays(table: Table, hand: Hand) -> Iterator[PlainPlay]:
    """The smallest plain plays, those without a joker first. Any larger one contains one."""
    held = set(hand)
    for index, meld in enumerate(table):
        for card in openings(meld):
            if card in held:
                yield _lay_off(table, index, card)
    for meld in SMALLEST_MELDS:
        if held.issuperset(meld):
            yield PlainPlay(meld, (*table, meld))
    if JOKER in held:
        yield from _joker_plays(table, held, hand.count(JOKER))


def first_plain_play(table: Table, hand: Hand) -> PlainPlay | None:
    return next(plain_plays(table, hand), None)


def _joker_plays(table: Table, held: set[Card], jokers: int) -> Iterator[PlainPlay]:
    for index, meld in enumerate(table):
        for card in openings(meld):
            yield _lay_off(table, index, card.as_joker())
    for meld in SMALLEST_MELDS:
        if 0 < sum(card not in held for card in meld) <= jokers:
            laid = tuple(card if card in held else card.as_joker() for card in meld)
            yield PlainPlay(tuple(card.physical for card in laid), (*table, laid))


def _lay_off(table: Table, index: int, card: Card) -> PlainPlay:
    longer = sort_meld((*table[index], card))
    return PlainPlay((card.physical,), (*table[:index], longer, *table[index + 1 :]))
