import datetime
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.live.snapshot import Snapshot
from games.web.addresses import is_loopback, shared_url
from games.web.views import form_page

from .. import progress
from ..analysis.puzzles import GRADES, make_puzzle
from ..exercises import Exercise, Goal
from ..forms import AttemptForm
from ..hints import puzzle_hint
from ..models import HINTS
from ..sharing import shared_text, verdict
from ..streaks import own_time, own_zone, streak_of
from ..thinking import think_once
from .exercise import run_exercise

GRADE_WORDING = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
# Monday first.
GRADE_BY_WEEKDAY = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")
LAST_NUMBER = 999_999


@require_safe
def today(request: HttpRequest) -> HttpResponse:
    """The day is in the address, so a puzzle begun before midnight can be finished after it."""
    return redirect("coach:daily", own_time(request).date().isoformat())


@form_page
async def daily(request: HttpRequest, day: str) -> HttpResponse:
    try:
        date = datetime.date.fromisoformat(day)
    except ValueError:
        raise Http404 from None
    # On a first visit, `today` has only the server's day to go by.
    if date > max(own_time(request).date(), timezone.localdate()):
        raise Http404
    grade = GRADE_BY_WEEKDAY[date.weekday()]
    exercise, context = await _puzzle(request, grade, date.isoformat())
    context |= {
        "date": date,
        "is_guessed": not own_zone(request) and date == timezone.localdate(),
        "outcome": partial(_outcome, request, date, grade),
    }
    return await sync_to_async(_play_daily)(request, exercise, context, date)


@require_safe
def upcoming(request: HttpRequest, grade: str) -> HttpResponse:
    if grade not in GRADES:
        raise Http404
    return redirect("coach:puzzle", grade, _wrapped(progress.next_puzzle(request, grade)))


@form_page
async def numbered(request: HttpRequest, grade: str, number: int) -> HttpResponse:
    if grade not in GRADES or not number:
        raise Http404
    exercise, context = await _puzzle(request, grade, str(number))
    context |= {"number": number, "following": _wrapped(number + 1)}
    note = partial(progress.note_puzzle, request, grade, number)
    return await sync_to_async(_play)(request, exercise, context, note)


def _wrapped(number: int) -> int:
    return number if number <= LAST_NUMBER else 1


async def _puzzle(request: HttpRequest, grade: str, seed: str) -> tuple[Exercise, dict[str, Any]]:
    key = f"puzzle:{grade}:{seed}"
    puzzle = await think_once(request, key, make_puzzle, grade, seed)
    start = Snapshot(1, puzzle.state)
    return Exercise(key, start, Goal(leave_at_most=0), puzzle_hint(puzzle.solution)), {
        "grade": grade,
        "grade_name": GRADE_WORDING[grade],
        "harder": dict(pairwise(GRADES)).get(grade),
        "changed": puzzle.melds_changed,
    }


def _steps_asked(request: HttpRequest) -> int:
    """How many steps of the hint this request is for. One that does not say gets them all."""
    form = AttemptForm(request.POST)
    if not form.is_valid() or form.cleaned_data["move"] or form.cleaned_data["version"]:
        return 0
    after = {str(have): have + 1 for have in range(HINTS)}
    return after.get(request.POST.get("have", ""), HINTS + 1)


def _play(
    request: HttpRequest, exercise: Exercise, context: dict[str, Any], note: Callable[[], None]
) -> HttpResponse:
    if steps := _steps_asked(request):
        progress.note_hints(request, exercise.key, steps)
        *earlier, last = exercise.hint[:steps]
        exercise = replace(exercise, hint=[*earlier, last | {"more": steps <= HINTS}])
    context["was_shown"] = progress.hints_seen(request, exercise.key) > HINTS
    return run_exercise(request, exercise, "coach/puzzle.html", context, note)


def _play_daily(
    request: HttpRequest, exercise: Exercise, context: dict[str, Any], day: datetime.date
) -> HttpResponse:
    if _steps_asked(request) > HINTS and progress.awaits_result(request, day):
        if "have" in request.POST and "agreed" not in request.POST:
            return JsonResponse({"question": _warning(request), "yes": gettext("Show the answer")})
        progress.note_daily(request, day, HINTS + 1)
    hints = progress.hints_seen(request, exercise.key)
    return _play(request, exercise, context, partial(progress.note_daily, request, day, hints))


def _warning(request: HttpRequest) -> str:
    if streak_of(request).days:
        return gettext("The next hint is the answer. If you see it, your streak ends.")
    return gettext("The next hint is the answer. If you see it, the puzzle counts as not solved.")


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
