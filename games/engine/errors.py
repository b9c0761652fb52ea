"""Refusals. Each keeps its sentence apart from its values, so that a page can translate it."""

from collections.abc import Iterable

from .cards import Card


def gettext_noop(message: str) -> str:
    """Mark a sentence for translation without depending on Django."""
    return message


class RummyError(ValueError):
    code = "bad_record"
    template = ""

    def __init__(
        self, template: str = "", *, cards: Iterable[Card] = (), **values: str | int
    ) -> None:
        self.template = template or self.template
        self.cards = tuple(cards)
        self.values = values
        super().__init__(self.template)

    def __str__(self) -> str:
        return self.template % {**self.values, "cards": " ".join(map(str, self.cards))}


class BadNotation(RummyError):
    """Text that is not a card, a table or a move."""


class BadRules(RummyError):
    """A house rule that is unknown or out of range."""


class BadRecord(RummyError):
    """A match record that cannot be what happened."""


class ImpossibleRound(RummyError):
    """Hand values that no round can end with. `seat` is whose entry is at fault, if known."""

    def __init__(self, template: str, seat: int | None = None, **values: str | int) -> None:
        super().__init__(template, cards=(), **values)
        self.seat = seat


class IllegalMove(RummyError):
    """A move against the rules. The subclasses stand in the order they are checked."""


class RoundOver(IllegalMove):
    code = "round_over"
    template = gettext_noop("The round is over.")


class StockEmpty(IllegalMove):
    code = "stock_empty"
    template = gettext_noop("The stock is empty, so there is nothing to draw.")


class MustPlay(IllegalMove):
    code = "must_play"
    template = gettext_noop(
        "The last draw is only for a player who cannot play, and you can play %(cards)s."
    )


class MustDraw(IllegalMove):
    code = "must_draw"
    template = gettext_noop("Draw a card first: every turn starts with a draw.")


class KnockTooLate(IllegalMove):
    code = "knock_too_late"
    template = gettext_noop("Nobody may knock in the last turns, after the stock has run out.")


class CardLeftTable(IllegalMove):
    code = "card_left_table"
    template = gettext_noop("Every card on the table must stay there. Put back %(cards)s.")


class CardNotHeld(IllegalMove):
    code = "card_not_held"
    template = gettext_noop("You do not hold %(cards)s.")


class NothingPlayed(IllegalMove):
    code = "nothing_played"
    template = gettext_noop("A play needs at least one card from your hand.")


class BadMeld(IllegalMove):
    code = "bad_meld"
    template = gettext_noop(
        "%(cards)s is not a meld: a group has one rank, and a run has one suit."
    )


class JokerNotReplaced(IllegalMove):
    code = "joker_not_replaced"
    template = gettext_noop(
        "The joker must keep standing for %(cards)s until the real card is on the table."
    )


class KnockTooHigh(IllegalMove):
    code = "knock_too_high"
    template = gettext_noop(
        "You can knock with %(limit)s or less in your hand, and %(cards)s comes to %(value)s."
    )
