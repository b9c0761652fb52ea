"""What cards are called. static/js/board/names.js says the same in the browser."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from games.engine.cards import JOKER, RANK_NAMES, Card

from .text import digits

# The selector after each sign keeps phones from drawing it as an emoji.
SUIT_SIGNS = {"C": "♣\ufe0e", "D": "♦\ufe0e", "H": "♥\ufe0e", "S": "♠\ufe0e"}


def spoken_name(card: Card) -> str:
    """Name a card in the active language: "queen of hearts", "joker as 10 of clubs"."""
    if card == JOKER:
        return _("joker")
    ranks = {1: _("ace"), 11: _("jack"), 12: _("queen"), 13: _("king")}
    suits = {
        "C": _("%(rank)s of clubs"),
        "D": _("%(rank)s of diamonds"),
        "H": _("%(rank)s of hearts"),
        "S": _("%(rank)s of spades"),
    }
    name = suits[card.suit] % {"rank": ranks.get(card.rank, digits(card.rank))}
    return _("joker as %(card)s") % {"card": name} if card.joker else name


def short_list(cards: Iterable[Card]) -> str:
    """Cards as "8♥ 9♥ JK", kept left to right inside a sentence of either direction."""
    names = (
        "JK" if card.joker else RANK_NAMES[card.rank] + SUIT_SIGNS[card.suit] for card in cards
    )
    return f"\u2066{' '.join(names)}\u2069"
