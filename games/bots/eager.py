"""The three levels that play whatever they find at once. They differ in what they find."""

from collections import Counter
from collections.abc import Callable

from games.engine.cards import Card, Hand, Table, cards_on, hand_value
from games.engine.moves import DRAW, PASS, Action, Move
from games.engine.plain import first_plain_play
from games.engine.view import SeatView

from .budget import Budget
from .solver import best_play

Finder = Callable[[SeatView, Budget], Table | None]


def eager_move(view: SeatView, find: Finder, budget: Budget) -> Move:
    return commit(view, find(view, budget)) if view.can_play else DRAW


def commit(view: SeatView, table: Table | None) -> Move:
    """Make this play, with a knock if that is allowed. With no play: knock, draw or pass."""
    left = hand_after(view.table, view.hand, table) if table else view.hand
    if left and view.can_knock and hand_value(left) <= view.rules.knock_limit:
        return Move(Action.KNOCK, table)
    if table:
        return Move(Action.PLAY, table)
    return DRAW if view.can_draw else PASS


def cards_played(before: Table, after: Table) -> Counter[Card]:
    cards = Counter(card.physical for card in cards_on(after))
    cards.subtract(card.physical for card in cards_on(before))
    return +cards


def hand_after(before: Table, hand: Hand, after: Table) -> Hand:
    return tuple((Counter(hand) - cards_played(before, after)).elements())


def plain_plays_only(view: SeatView, budget: Budget) -> Table | None:
    """Lay down whole melds and lay off single cards, for as long as any fit."""
    table, hand = view.table, view.hand
    while play := first_plain_play(table, hand):
        table, hand = play.table, hand_after(table, hand, play.table)
    return table if table != view.table else None


def short_rearrangements(view: SeatView, budget: Budget) -> Table | None:
    return meld_by_meld(view, lambda table, hand: best_play(table, hand, view.rules, budget))


def meld_by_meld(view: SeatView, solve: Callable[[Table, Hand], Table | None]) -> Table | None:
    """Look at one meld at a time, splitting it or borrowing from it where that helps."""
    table, hand = view.table, view.hand
    index = 0
    while hand and index <= len(table):
        # The last pass looks at no meld, so that an empty table is played on too.
        focus = table[index : index + 1]
        if melds := solve(focus, hand):
            hand = hand_after(focus, hand, melds)
            table = (*table[:index], melds[0], *table[index + 1 :], *melds[1:])
        index += 1
    return table if table != view.table else None


def best_rearrangement(view: SeatView, budget: Budget) -> Table | None:
    return best_play(view.table, view.hand, view.rules, budget)
