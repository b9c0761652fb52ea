"""Reading what is left in a hand: a number, or cards with or without their suits.

static/js/pad/hands.js repeats this for the browser, and both are tested on the same cases.
"""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.cards import JOKER, SUITS, pack_count
from games.engine.errors import BadNotation
from games.engine.notation import parse_card
from games.web.refusals import Refused
from games.web.text import ascii_digits, digits, tidy

MAX_LENGTH = 300
QUOTED_LENGTH = 20
# The Persian names of the court cards and the ace. The queen's may be written as two words.
_PERSIAN_CARDS = {
    "[آا]س": "A",
    "سرباز": "J",
    r"ب[یي][\s\u200c]*ب[یي]": "Q",
    "شاه": "K",
    "[جژ]و[کك]ر": "JK",
}
_SEPARATORS = re.compile(r"[\s,،+\u200c\u200d]+")


class Hand(NamedTuple):
    value: int
    # Such as "K", "7H" or "JK". Empty when only the value was given.
    cards: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join(self.cards) or str(self.value)

    @property
    def has_suits(self) -> bool:
        return all(card == str(JOKER) or card.endswith(SUITS) for card in self.cards)


class BadHand(Refused):
    """A refusal that belongs beside one seat's entry."""

    def __init__(self, message: str, seat_id: int) -> None:
        super().__init__(message)
        self.seat_id = seat_id


def read_hand(typed: str) -> Hand:
    text = tidy(ascii_digits(typed))
    for name, card in _PERSIAN_CARDS.items():
        text = re.sub(rf"\b{name}\b", card, text)
    words = [word for word in _SEPARATORS.split(text) if word]
    if not words:
        raise Refused(_("Enter what is left in this hand: 0 for the player who went out."))
    if re.match(r"[-–]\s*[0-9]", text):
        raise Refused(_("A hand cannot be worth less than 0."))
    if re.fullmatch(r"[0-9]*[.٫][0-9]+", text):
        raise Refused(_("A hand is worth a whole number."))
    if len(words) == 1 and re.fullmatch(r"[0-9]+", words[0]):
        return Hand(int(words[0]))
    cards = [_read_card(word) for word in words]
    return Hand(sum(value for _name, value in cards), tuple(name for name, _value in cards))


def _read_card(word: str) -> tuple[str, int]:
    """The card's name and value. A bare rank is read as if it had a suit, which is then dropped."""
    for suit in ("", SUITS[0]):
        try:
            card = parse_card(word + suit)
        except BadNotation:
            continue
        if card == JOKER or not card.joker:
            return str(card).removesuffix(suit), card.value
    raise Refused(
        _("“%(text)s” is not a card. Type one number, or cards like A 7 10 K JK.")
        % {"text": word[:QUOTED_LENGTH]}
    )


def check_copies(hands: Mapping[int, Hand]) -> None:
    """Refuse more copies of a card, over all the hands, than the packs hold."""
    packs = pack_count(len(hands))
    seen: Counter[str] = Counter()
    for seat_id, hand in hands.items():
        for card in hand.cards:
            rank = card.rstrip("".join(SUITS))
            limits = {card: packs, rank: packs if card == str(JOKER) else packs * len(SUITS)}
            for name, most in limits.items():
                seen[name] += 1
                if seen[name] > most:
                    message = _("There are too many of %(card)s: the game has only %(most)s.")
                    raise BadHand(message % {"card": name, "most": digits(most)}, seat_id)
