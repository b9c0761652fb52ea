"""Telling someone, in their language, why a thing was not done."""

from django.db import OperationalError
from django.utils.translation import gettext

from games.engine.cards import Card
from games.engine.errors import RummyError

from .text import digits

_SUIT_SIGNS = str.maketrans("CDHS", "♣♦♥♠")


class Refused(Exception):
    """A write that was not made. Its message is plain text for the person who asked."""


class Unconfirmed(Refused):
    """A write that waits for its author to accept this warning, by sending it back."""


class InDoubt(OperationalError):
    """The link to the database broke during a commit, so the write may have been made or not."""


def explain(error: RummyError | Refused) -> str:
    if isinstance(error, Refused):
        return str(error)
    values = {
        key: digits(value) if isinstance(value, int) else value
        for key, value in error.values.items()
    }
    # The isolate keeps a run reading low to high inside a right-to-left sentence.
    cards = "\u2066" + " ".join(map(_short_name, error.cards)) + "\u2069"
    return gettext(error.template) % {**values, "cards": cards}


def _short_name(card: Card) -> str:
    return str(card).translate(_SUIT_SIGNS)
