"""What cards are called aloud. static/js/board/names.js says the same in the browser."""

from django.utils.translation import gettext as _

from games.engine.cards import JOKER, Card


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
    name = suits[card.suit] % {"rank": ranks.get(card.rank, card.rank)}
    return _("joker as %(card)s") % {"card": name} if card.joker else name
