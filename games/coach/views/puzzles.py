from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.live.snapshot import Snapshot
from games.web.views import form_page

from .. import progress
from ..analysis.puzzles import GRADES, make_puzzle
from ..exercises import Exercise, Goal
from ..forms import AttemptForm
from ..hints import puzzle_hint
from ..models import HINTS
from ..thinking import think_once
from .exercise import run_exercise

GRADE_WORDING = {"easy": _("Easy"), "medium": _("Medium"), "hard": _("Hard")}
LAST_NUMBER = 999_999


@require_safe
def upcoming(request: HttpRequest, grade: str) -> HttpResponse:
    if grade not in GRADES:
        raise Http404
    return redirect("coach:puzzle", grade, _wrapped(progress.next_puzzle(request, grade)))


@form_page
async def numbered(request: HttpRequest, grade: str, number: int) -> HttpResponse:
    if grade not in GRADES or not number:
        raise Http404
    exercise, context = await puzzle_of(request, grade, str(number))
    context |= {"number": number, "following": _wrapped(number + 1)}
    note = partial(progress.note_puzzle, request, grade, number)
    return await sync_to_async(play)(request, exercise, context, note)


def _wrapped(number: int) -> int:
    return number if number <= LAST_NUMBER else 1


async def puzzle_of(request: HttpRequest, grade: str, seed: str) -> tuple[Exercise, dict[str, Any]]:
    key = f"puzzle:{grade}:{seed}"
    puzzle = await think_once(request, key, make_puzzle, grade, seed)
    start = Snapshot(1, puzzle.state)
    return Exercise(key, start, Goal(leave_at_most=0), puzzle_hint(puzzle.solution)), {
        "grade": grade,
        "grade_name": GRADE_WORDING[grade],
        "harder": dict(pairwise(GRADES)).get(grade),
        "changed": puzzle.melds_changed,
    }


def steps_asked(request: HttpRequest) -> int:
    """How many steps of the hint this request is for. One that does not say gets them all."""
    form = AttemptForm(request.POST)
    if not form.is_valid() or form.cleaned_data["move"] or form.cleaned_data["version"]:
        return 0
    after = {str(have): have + 1 for have in range(HINTS)}
    return after.get(request.POST.get("have", ""), HINTS + 1)


def play(
    request: HttpRequest, exercise: Exercise, context: dict[str, Any], note: Callable[[], None]
) -> HttpResponse:
    if steps := steps_asked(request):
        progress.note_hints(request, exercise.key, steps)
        *earlier, last = exercise.hint[:steps]
        exercise = replace(exercise, hint=[*earlier, last | {"more": steps <= HINTS}])
    context["was_shown"] = progress.hints_seen(request, exercise.key) > HINTS
    return run_exercise(request, exercise, "coach/puzzle.html", context, note)
