from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.guests import signed_in
from games.models import Round
from games.permissions import WATCH, seats_of

from .. import lesson, progress
from ..rounds import finished_rounds
from ..streaks import streak_of
from .puzzles import GRADE_WORDING

ROUNDS_SHOWN = 4


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    context = {
        "step": progress.next_step(request),
        "steps": lesson.STEPS,
        "streak": streak_of(request),
        "grades": GRADE_WORDING,
        "rounds": _latest_rounds(request),
    }
    return render(request, "coach/index.html", context)


def _latest_rounds(request: HttpRequest) -> list[Round]:
    user = signed_in(request)
    if user is None:
        return []
    played = finished_rounds().filter(match__in=seats_of(user).values("match_id"))
    latest = played.select_related("match").prefetch_related("match__seats__player__merged_into")
    return [one for one in latest.order_by("-pk")[:ROUNDS_SHOWN] if user.has_perm(WATCH, one.match)]
