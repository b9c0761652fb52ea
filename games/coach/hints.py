"""A hint in steps: that there is a play, then which cards, then the play laid out."""

from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.engine.cards import hand_value
from games.engine.errors import RummyError
from games.engine.notation import format_cards, format_table
from games.engine.view import SeatView
from games.web.refusals import explain
from games.web.text import digits

from .analysis.plays import Play


class Step(TypedDict):
    text: str
    # Cards to mark on the board, and a table to lay out as the draft.
    point: NotRequired[str]
    lay: NotRequired[str]


def table_hint(view: SeatView, play: Play | None) -> list[Step]:
    left = play.value_left if play else hand_value(view.hand)
    may_knock = view.can_knock and 0 < left <= view.rules.knock_limit
    if play is None:
        return [Step(text=_without_a_play(view, may_knock))]
    if not play.left:
        news = _("There is a play, and it takes you out!")
    elif may_knock:
        news = _("There is a play, and it lets you knock.")
    else:
        news = _("There is a play.")
    return [Step(text=news), cards_to_lay(play), laid_out(play, knock=may_knock)]


def puzzle_hint(play: Play) -> list[Step]:
    """Every card of the hand must go, so the help is in the table's cards."""
    count = len(play.moved)
    how_many = ngettext(
        "It can be done by moving %(count)s card on the table.",
        "It can be done by moving %(count)s cards on the table.",
        count,
    )
    which = RummyError(gettext_noop("Find a new place for %(cards)s."), cards=play.moved)
    return [
        Step(text=how_many % {"count": digits(count)}),
        Step(text=explain(which), point=format_cards(play.moved)),
        laid_out(play, knock=False),
    ]


def cards_to_lay(play: Play) -> Step:
    if play.moved:
        sentence = gettext_noop("Rearrange the table to lay %(cards)s.")
    else:
        sentence = gettext_noop("You can lay %(cards)s.")
    return Step(text=explain(RummyError(sentence, cards=play.laid)), point=format_cards(play.laid))


def laid_out(play: Play, knock: bool) -> Step:
    text = (
        _("Here it is. Press Knock, or Undo.") if knock else _("Here it is. Press Play, or Undo.")
    )
    return Step(text=text, lay=format_table(play.table))


def _without_a_play(view: SeatView, may_knock: bool) -> str:
    if may_knock:
        return _("There is no play, but your hand is low enough to knock.")
    return _("There is no play. Draw again.") if view.can_draw else _("There is no play. Pass.")
