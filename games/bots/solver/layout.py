"""From what the search found to melds on the table."""

from typing import NamedTuple

from games.engine.cards import RANKS, SUITS, Card, Meld, Table
from games.engine.melds import HIGH_ACE, MIN_MELD, sort_meld

from .choices import Lying
from .lines import LINES, Shape, cut, group_line, place_of
from .position import Position
from .search import Found


class Plan(NamedTuple):
    left: int
    counts: list[list[int]]  # By line, then by slot.
    jokers: list[Card]  # The cards that jokers stand for.


def how_cards_lie(table: Table, position: Position) -> list[list[Lying]]:
    """By rank and suit, so that the search can prefer to leave cards where they are."""
    tally = [[[0, 0, 0] for _ in SUITS] for _ in range(HIGH_ACE + 1)]
    for line, shape, joker_slots in map(place_of, table):
        in_group = line >= len(SUITS)
        for slot in shape:
            rank, suit = (line - len(SUITS) + 1, slot) if in_group else (slot + 1, line)
            tally[rank][suit][in_group] += 1
            if slot in joker_slots and (LINES[line].faces[slot].rank, suit) not in position.tied:
                tally[rank][suit][2] += 1
    return [[Lying(*card) for card in rank] for rank in tally]


def plan_from(found: Found, position: Position) -> Plan | None:
    """Give every joker a card to stand for. None if there is no room for a spare one."""
    counts = [[shares[suit].to_runs for shares in found.shares] for suit in range(len(SUITS))]
    counts += [[share.to_groups for share in found.shares[rank - 1]] for rank in RANKS]
    jokers = [Card(rank, SUITS[suit]) for rank, suit in position.tied]
    if position.jokers > found.spare_jokers:
        for slot, shares in enumerate(found.shares):
            for suit, share in enumerate(shares):
                jokers += [LINES[suit].faces[slot]] * share.jokers
        for rank in RANKS:
            grouped = counts[group_line(rank)]
            while sum(grouped) < MIN_MELD * max(grouped):
                suit = grouped.index(min(grouped))
                grouped[suit] += 1
                jokers.append(Card(rank, SUITS[suit]))
    for _ in range(found.spare_jokers):
        face = _add_anywhere(counts)
        if face is None:
            return None
        jokers.append(face)
    return Plan(found.left + position.kept, counts, jokers)


def lay_out(plan: Plan, before: Table) -> Table:
    """The melds of a plan: those that come from the old table in its order, then new ones."""
    places = [place_of(meld) for meld in before]
    old_by_line: list[list[int]] = [[] for _ in LINES]
    for index, place in enumerate(places):
        old_by_line[place.line].append(index)

    inherited: dict[int, list[Card]] = {}
    new: list[list[Card]] = []
    for line, counts, old in zip(LINES, plan.counts, old_by_line, strict=True):
        if not any(counts):
            continue
        heirs, shapes = cut(line, counts[:], [places[index].shape for index in old])
        for index, heir in zip(old, heirs, strict=True):
            if heir:
                inherited[index] = _cards(line.faces, heir)
        new += [_cards(line.faces, shape) for shape in shapes]

    # A joker that still stands for the same card stays in its meld; the rest go where cards
    # are moving anyway.
    homeless = list(plan.jokers)
    for index, meld in inherited.items():
        for slot in places[index].joker_slots:
            face = LINES[places[index].line].faces[slot]
            if face in homeless:
                homeless.remove(face)
                meld[meld.index(face)] = face.as_joker()
    for face in homeless:
        changed = [meld for index, meld in inherited.items() if set(meld) != set(before[index])]
        meld = next(meld for meld in (*new, *changed, *inherited.values()) if face in meld)
        meld[meld.index(face)] = face.as_joker()
    return tuple(map(sort_meld, [inherited[index] for index in sorted(inherited)] + new))


def _cards(faces: Meld, shape: Shape) -> list[Card]:
    return [faces[slot] for slot in shape]


def _add_anywhere(counts: list[list[int]]) -> Card | None:
    """Add one card to a meld that has room. The first try is a slot that holds none yet."""
    for most in (0, 4):
        for line, slots in zip(LINES, counts, strict=True):
            if not any(slots):
                continue
            for slot, count in enumerate(slots):
                slots[slot] += 1
                if count <= most and line.can_meld(slots):
                    return line.faces[slot]
                slots[slot] -= 1
    return None
