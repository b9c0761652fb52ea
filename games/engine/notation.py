"""Cards, tables and moves as text: `8H 9H JK=10H / 5C 5D 5S`."""

from collections.abc import Iterable

from .cards import JOKER, REAL_CARDS, Card, Hand, Table
from .errors import BadNotation, gettext_noop
from .melds import sort_meld
from .moves import Action, Move

_NAMES = {
    card: str(card) for card in (JOKER, *REAL_CARDS, *(real.as_joker() for real in REAL_CARDS))
}
_CARDS = {name: card for card, name in _NAMES.items()}
# Phones add a variation selector to a suit sign to draw it as an emoji.
_TYPED = str.maketrans(
    {"T": "10", "♣": "C", "♦": "D", "♥": "H", "♠": "S", "\ufe0e": None, "\ufe0f": None}
)
_QUOTED_LENGTH = 20


def parse_card(text: str) -> Card:
    card = _CARDS.get(text) or _CARDS.get(text.upper().translate(_TYPED))
    if card is None:
        message = gettext_noop("“%(text)s” is not a card. Cards look like AS, 10D, QC or JK.")
        raise BadNotation(message, text=text[:_QUOTED_LENGTH])
    return card


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(map(parse_card, text.split()))


def parse_hand(text: str) -> Hand:
    hand = parse_cards(text)
    if declared := [card for card in hand if card.joker and card != JOKER]:
        message = gettext_noop("A joker stands for a card only on the table: %(cards)s.")
        raise BadNotation(message, cards=declared)
    return hand


def parse_table(text: str) -> Table:
    if not text.strip():
        return ()
    table = tuple(sort_meld(parse_cards(meld)) for meld in text.split("/"))
    if not all(table):
        raise BadNotation(gettext_noop("There must be cards on both sides of a “/”."))
    return table


def parse_move(text: str) -> Move:
    word, *rest = text.split(maxsplit=1) or [""]
    match word.lower(), rest:
        case (("draw" | "pass" | "knock") as action, []):
            return Move(Action(action))
        case (("play" | "knock") as action, _):
            return Move(Action(action), parse_table("".join(rest)))
    message = gettext_noop("“%(text)s” is not a move. Moves are draw, pass, play and knock.")
    raise BadNotation(message, text=text[:_QUOTED_LENGTH])


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join([_NAMES[card] for card in cards])


def format_table(table: Table) -> str:
    return " / ".join(map(format_cards, table))


def format_move(move: Move) -> str:
    return f"{move.action} {format_table(move.table)}" if move.table else str(move.action)
