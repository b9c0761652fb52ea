"""A table and a hand, reduced to counts of each card and a budget of jokers."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from games.engine.cards import JOKER_VALUE, RANKS, SUITS, Hand, Table
from games.engine.melds import HIGH_ACE

SUIT_INDEX = {suit: index for index, suit in enumerate(SUITS)}

Face = tuple[int, int]  # Rank, and the index of the suit.
Counts = list[list[int]]  # By rank, then by suit.


def no_cards() -> Counts:
    return [[0, 0, 0, 0] for _ in range(HIGH_ACE + 1)]


@dataclass(frozen=True, slots=True)
class Position:
    """Copies that `must` and `may` be used, and `jokers` that can stand for anything.

    A joker tied to one card is counted as a copy of it, and listed in `tied`.
    """

    must: Counts
    may: Counts
    jokers: int
    tied: tuple[Face, ...]
    jokers_in_hand: int
    replaced: tuple[Face, ...]  # Table jokers that a card from the hand sets free.
    kept: int = 0  # The value of jokers that stay in hand.

    def with_fewer_jokers(self) -> Iterator["Position"]:
        """Every way to decide the fate of a joker, for when the table has no room to spare."""
        if self.jokers_in_hand:
            yield replace(
                self,
                jokers=self.jokers - 1,
                jokers_in_hand=self.jokers_in_hand - 1,
                kept=self.kept + JOKER_VALUE,
            )
        for face in sorted(set(self.replaced)):
            others = tuple(other for other in self.replaced if other != face)
            position = self._tie(face, self.replaced.count(face))
            position.must[face[0]][face[1]] -= 1
            yield replace(position, replaced=others)
        for rank in RANKS:
            for suit in range(4):
                yield replace(self._tie((rank, suit), 1), jokers_in_hand=0, replaced=())

    def _tie(self, face: Face, jokers: int) -> "Position":
        rank, suit = face
        must, may = [row[:] for row in self.must], [row[:] for row in self.may]
        must[rank][suit] += jokers
        may[rank][suit] += jokers
        tied = self.tied + (face,) * jokers
        return replace(self, must=must, may=may, jokers=self.jokers - jokers, tied=tied)


def count_cards(table: Table, hand: Hand, *, free_jokers: bool) -> Position:
    must = no_cards()
    declared = []
    for meld in table:
        for rank, suit, joker in meld:
            if joker:
                declared.append((rank, SUIT_INDEX[suit]))
            else:
                must[rank][SUIT_INDEX[suit]] += 1
    may = [row[:] for row in must]
    jokers_in_hand = 0
    for rank, suit, joker in hand:
        if joker:
            jokers_in_hand += 1
        else:
            may[rank][SUIT_INDEX[suit]] += 1

    bound = [] if free_jokers else [(rank, suit) for rank, suit in declared if not must[rank][suit]]
    # Swapping in the real card is never worse, as long as the joker then finds a place.
    replaced = tuple((rank, suit) for rank, suit in bound if may[rank][suit])
    tied = tuple(face for face in bound if face not in replaced)
    for rank, index in replaced:
        must[rank][index] = 1
    for rank, index in tied:
        must[rank][index] += 1
        may[rank][index] += 1
    jokers = jokers_in_hand + len(declared) - len(tied)
    return Position(must, may, jokers, tied, jokers_in_hand, replaced)
