"""The puzzle of the day, whose first result counts towards a streak."""

import datetime
from dataclasses import replace
from functools import partial
from typing import Any

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.web.addresses import is_loopback, shared_url
from games.web.views import form_page

from .. import progress
from ..exercises import Exercise
from ..models import HINTS
from ..sharing import shared_text, verdict
from ..streaks import own_time, own_zone, streak_of
from .puzzles import GRADE_WORDING, play, puzzle_of, steps_asked

# Monday first.
GRADE_BY_WEEKDAY = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")


@require_safe
def today(request: HttpRequest) -> HttpResponse:
    """The day is in the address, so a puzzle begun before midnight can be finished after it."""
    return redirect("coach:daily", own_time(request).date().isoformat())


@form_page
async def page(request: HttpRequest, day: str) -> HttpResponse:
    try:
        date = datetime.date.fromisoformat(day)
    except ValueError:
        raise Http404 from None
    # On a first visit, `today` has only the server's day to go by.
    if date > max(own_time(request).date(), timezone.localdate()):
        raise Http404
    grade = GRADE_BY_WEEKDAY[date.weekday()]
    exercise, context = await puzzle_of(request, grade, date.isoformat())
    context |= {
        "date": date,
        "is_guessed": not own_zone(request) and date == timezone.localdate(),
        "outcome": partial(_outcome, request, date, grade),
    }
    return await sync_to_async(_play)(request, exercise, context, date)


def _play(
    request: HttpRequest, exercise: Exercise, context: dict[str, Any], day: datetime.date
) -> HttpResponse:
    if steps_asked(request) > HINTS and progress.awaits_result(request, day):
        if "have" in request.POST and "agreed" not in request.POST:
            return JsonResponse({"question": _warning(request), "yes": _("Show the answer")})
        progress.note_daily(request, day, HINTS + 1)
    hints = progress.hints_seen(request, exercise.key)
    return play(request, exercise, context, partial(progress.note_daily, request, day, hints))


def _warning(request: HttpRequest) -> str:
    if streak_of(request).days:
        return _("The next hint is the answer. If you see it, your streak ends.")
    return _("The next hint is the answer. If you see it, the puzzle counts as not solved.")


def _outcome(request: HttpRequest, day: datetime.date, grade: str) -> dict[str, Any] | None:
    """The template calls this, as the move that it answers may have made the result."""
    streak = streak_of(request)
    result = streak.on(day)
    if result.hints is None:
        return None
    url = shared_url(request, reverse("coach:today"))
    days = replace(streak, today=day).days
    text = shared_text(result, days, str(GRADE_WORDING[grade]), "" if is_loopback(url) else url)
    return {"result": result, "verdict": verdict(result.hints), "streak": streak, "text": text}
