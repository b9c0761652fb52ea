"""When the rules force a play: the one that opens up the least for the others."""

from collections import Counter
from collections.abc import Iterator

from games.engine.cards import JOKER, Card, Table, cards_on
from games.engine.plain import plain_plays
from games.engine.view import SeatView

from .budget import Budget
from .eager import cards_played, hand_after
from .odds import unseen
from .solver import best_play

# What each is worth to the others, in about hundredths of a match.
CARD_SHOWN = 2.0
# A card whose twin is already on the table opens nothing new.
TWIN_SHOWN = -0.35
POINT_SHED = -0.1
JOKER_SHOWN = 5.0
FREE_JOKER = 12.0
CARD_THAT_FREES_A_JOKER = 5.0
# Twins go out with the forced play when their value, times the danger and a margin, exceeds this.
WORTH_SHEDDING = 2.0
DANGER_MARGIN = 0.3


def guarded_play(view: SeatView, danger: float, budget: Budget) -> Table:
    """Needs a plain play to exist, as one does whenever a play is forced."""
    shown, hidden = set(cards_on(view.table)), unseen(view)

    def gift(table: Table) -> float:
        played = cards_played(view.table, table).elements()
        return sum(_worth(card, shown) for card in played) + _jokers_offered(view, table, hidden)

    table = min(_small_plays(view, budget), key=gift)
    for card in sorted(hand_after(view.table, view.hand, table), reverse=True):
        if card in shown and card.value * (danger + DANGER_MARGIN) > WORTH_SHEDDING:
            table = best_play(table, (card,), view.rules, budget) or table
    return table


def _small_plays(view: SeatView, budget: Budget) -> Iterator[Table]:
    """One meld from the hand, or one card, even if the table must be rearranged to take it."""
    laid_off: set[Card] = set()
    for count, play in enumerate(plain_plays(view.table, view.hand)):
        if count and JOKER in play.cards:
            break  # Plays with a joker come last, and it goes only if nothing else will.
        if len(play.cards) == 1:
            laid_off.update(play.cards)
        yield play.table
    for card in sorted(set(view.hand) - laid_off - {JOKER}):
        if table := best_play(view.table, (card,), view.rules, budget):
            yield table


def _worth(card: Card, shown: set[Card]) -> float:
    if card.joker:
        return JOKER_SHOWN
    return (TWIN_SHOWN if card in shown else CARD_SHOWN) + POINT_SHED * card.value


def _jokers_offered(view: SeatView, table: Table, hidden: Counter[Card]) -> float:
    cards = cards_on(table)
    return sum(
        FREE_JOKER
        if view.rules.jokers == "free" or card.face in cards
        else CARD_THAT_FREES_A_JOKER * hidden[card.face]
        for card in cards
        if card.joker
    )
