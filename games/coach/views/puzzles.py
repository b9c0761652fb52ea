import datetime
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.live.snapshot import Snapshot
from games.web.views import form_page

from .. import progress
from ..analysis.puzzles import GRADES, make_puzzle
from ..exercises import Exercise, Goal
from ..hints import puzzle_hint
from ..thinking import think_once
from .exercise import run_exercise

GRADE_WORDING = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
# Monday first.
GRADE_BY_WEEKDAY = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")
LAST_NUMBER = 999_999


@require_safe
def today(request: HttpRequest) -> HttpResponse:
    """The day is in the address, so a puzzle begun before midnight can be finished after it."""
    return redirect("coach:daily", timezone.localdate().isoformat())


@form_page
async def daily(request: HttpRequest, day: str) -> HttpResponse:
    try:
        date = datetime.date.fromisoformat(day)
    except ValueError:
        raise Http404 from None
    if date > timezone.localdate():
        raise Http404
    note = partial(progress.note_daily, request, date)
    grade = GRADE_BY_WEEKDAY[date.weekday()]
    return await _puzzle(request, grade, date.isoformat(), {"date": date}, note)


@require_safe
def upcoming(request: HttpRequest, grade: str) -> HttpResponse:
    if grade not in GRADES:
        raise Http404
    return redirect("coach:puzzle", grade, _wrapped(progress.next_puzzle(request, grade)))


@form_page
async def numbered(request: HttpRequest, grade: str, number: int) -> HttpResponse:
    if grade not in GRADES or not number:
        raise Http404
    note = partial(progress.note_puzzle, request, grade, number)
    context = {"number": number, "following": _wrapped(number + 1)}
    return await _puzzle(request, grade, str(number), context, note)


def _wrapped(number: int) -> int:
    return number if number <= LAST_NUMBER else 1


async def _puzzle(
    request: HttpRequest, grade: str, seed: str, context: dict[str, Any], note: Callable[[], None]
) -> HttpResponse:
    key = f"puzzle:{grade}:{seed}"
    puzzle = await think_once(request, key, make_puzzle, grade, seed)
    start = Snapshot(1, puzzle.state)
    exercise = Exercise(key, start, Goal(leave_at_most=0), puzzle_hint(puzzle.solution))
    context |= {
        "grade": grade,
        "grade_name": GRADE_WORDING[grade],
        "harder": dict(pairwise(GRADES)).get(grade),
        "changed": puzzle.melds_changed,
    }
    return await sync_to_async(run_exercise)(request, exercise, "coach/puzzle.html", context, note)
