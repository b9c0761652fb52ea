"""The exact solver: the play that leaves the least value in hand.

The table must be valid, and hold with the hand no more than two packs do.
"""

from games.engine.cards import Hand, Table, hand_value
from games.engine.melds import HIGH_ACE
from games.engine.rules import Rules

from ..budget import Budget
from .choices import Lying
from .layout import Plan, how_cards_lie, lay_out, plan_from
from .position import Position, count_cards
from .search import search

__all__ = ["best_play", "least_left"]

_ANYWHERE = [[Lying()] * 4] * (HIGH_ACE + 1)


def best_play(table: Table, hand: Hand, rules: Rules, budget: Budget | None = None) -> Table | None:
    """The table after the best play, with few cards moved; None if there is no play."""
    position = count_cards(table, hand, free_jokers=rules.jokers == "free")
    plan = _best_plan(
        position, how_cards_lie(table, position), hand_value(hand), budget or Budget()
    )
    return lay_out(plan, table) if plan else None


def least_left(table: Table, hand: Hand, rules: Rules, budget: Budget | None = None) -> int:
    """The value left in hand after the best play: all of it, if there is no play."""
    position = count_cards(table, hand, free_jokers=rules.jokers == "free")
    plan = _best_plan(position, _ANYWHERE, hand_value(hand), budget or Budget())
    return plan.left if plan else hand_value(hand)


def _best_plan(
    position: Position, lying: list[list[Lying]], below: int, budget: Budget
) -> Plan | None:
    found = search(position, lying, below - position.kept, budget)
    if found is None:
        return None
    best = plan_from(found, position)
    if best or not any(any(share) for shares in found.shares for share in shares):
        return best
    # Rare: every meld is a full group, so a joker that was not needed has nowhere to go.
    for variant in position.with_fewer_jokers():
        if plan := _best_plan(variant, _ANYWHERE, below, budget):
            best, below = plan, plan.left
            if below == found.left + position.kept:
                break
    return best
