"""A daily puzzle's result in words. They name no card and no meld, so they spoil nothing."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.web.text import day, digits

from .models import HINTS
from .streaks import Result


def verdict(hints: int) -> str:
    if hints > HINTS:
        return _("Shown the answer")
    if not hints:
        return _("Solved with no hints")
    sentence = ngettext("Solved with %(count)s hint", "Solved with %(count)s hints", hints)
    return sentence % {"count": digits(hints)}


def in_a_row(days: int) -> str:
    return ngettext("%(count)s day in a row", "%(count)s days in a row", days) % {
        "count": digits(days)
    }


def shared_text(result: Result, days: int, grade: str, url: str) -> str:
    hints = result.hints or 0
    heading = _("Carousel Rummy’s puzzle of %(day)s (%(grade)s)")
    lines = [
        heading % {"day": day(result.day), "grade": grade},
        f"{'⭐' * (HINTS + 1 - hints) or '👀'} {verdict(hints)}",
        f"🔥 {in_a_row(days)}" if days > 1 else "",
        url,
    ]
    return "\n".join(filter(None, lines))
