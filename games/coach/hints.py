"""A hint in steps: what is possible and what is wise, then which cards, then the play laid out."""

from typing import NotRequired, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.engine.cards import hand_value
from games.engine.errors import RummyError
from games.engine.notation import format_cards, format_table
from games.engine.view import SeatView
from games.web.refusals import explain
from games.web.text import digits

from .analysis.advice import Advice, Reason
from .analysis.plays import Play


class Step(TypedDict):
    text: str
    # Cards to mark on the board, and a table to lay out as the draft.
    point: NotRequired[str]
    lay: NotRequired[str]
    # What the button that leads to this step says, if not "More".
    button: NotRequired[str]
    # Further steps are given when they are asked for.
    more: NotRequired[bool]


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


def advice_hint(view: SeatView, advice: Advice) -> list[Step]:
    """The advice and its play come first. A larger play that it passes over has its own button."""
    why = _why(view, advice)
    if advice.shuns_knock:
        why = _("Do not knock yet: another hand is likely to be as low as yours.") + " " + why
    steps = [Step(text=why)]
    if advice.play:
        which = cards_to_lay(advice.play)
        if advice.held_back:
            kept = RummyError(gettext_noop("Hold back %(cards)s."), cards=advice.held_back)
            which["text"] += " " + explain(kept)
        steps += [which, laid_out(advice.play, advice.reason is Reason.KNOCK)]
    if advice.held_back and advice.largest:
        offer = cards_to_lay(advice.largest)
        offer["button"] = _("Largest play")
        text = _("This is the largest play. A strong player would press Undo, and hold it back.")
        steps += [offer, Step(text=text, lay=format_table(advice.largest.table))]
    return steps


def _why(view: SeatView, advice: Advice) -> str:
    match advice.reason:
        case Reason.GO_OUT:
            return _(
                "There is a play, and it takes you out! A strong player would make it at once, "
                "as it wins the round."
            )
        case Reason.KNOCK if advice.play:
            return _(
                "There is a play, and it lets you knock. A strong player would knock, as your "
                "hand would probably be the lowest."
            )
        case Reason.KNOCK:
            return _(
                "There is no play, but your hand is low enough to knock. A strong player would "
                "knock, as yours is probably the lowest."
            )
        case Reason.NOTHING_FITS if view.can_draw:
            return _("There is no play, so even a strong player would just draw again.")
        case Reason.NOTHING_FITS:
            return _("There is no play, so even a strong player would just pass.")
        case Reason.LAST_TURN:
            return _(
                "This is your last turn, so a strong player would lay all they can. Every card "
                "left counts against you."
            )
        case Reason.FREE_DRAW:
            return _(
                "There is a play, but a strong player would draw again first. The new card may "
                "help, and you can still play after it."
            )
        case Reason.UNLOAD:
            fewest = min(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)
            return ngettext(
                "A strong player would lay all they can now. An opponent holds only %(count)s "
                "card, and if the round ends, yours count against you.",
                "A strong player would lay all they can now. An opponent holds only %(count)s "
                "cards, and if the round ends, yours count against you.",
                fewest,
            ) % {"count": digits(fewest)}
        case Reason.HOLD_ALL if view.can_draw:
            return _(
                "There is a play, but a strong player would hold it back and take the last draw. "
                "Others can build on whatever you lay."
            )
        case Reason.HOLD_ALL:
            return _(
                "There is a play, but a strong player would hold it back and pass. The very last "
                "turn is yours, and then nobody can build on your cards."
            )
        case Reason.HOLD_SOME:
            return _(
                "You must play, but a strong player would lay only a little and hold back the "
                "rest. Others can build on whatever you lay."
            )
        case Reason.FORCED:
            return _(
                "You have cards that fit, so you must play. Here even a strong player would "
                "hold nothing back."
            )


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
