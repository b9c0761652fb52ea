from functools import partial
from itertools import pairwise

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.engine.cards import sort_hand
from games.web.views import form_page

from .. import lesson, progress
from ..further import FURTHER
from .exercise import run_exercise


@form_page
def step(request: HttpRequest, number: int = 1) -> HttpResponse:
    if not 1 <= number <= lesson.STEPS:
        raise Http404
    if number == lesson.STEPS:
        return _scoring(request)
    chapter = lesson.CHAPTERS[number - 1]
    context = {"number": number, "steps": lesson.STEPS, "chapter": chapter}
    note = partial(progress.note_step, request, number)
    return run_exercise(request, chapter.exercise, "coach/lesson.html", context, note)


@form_page
def further(request: HttpRequest, topic: str, number: int) -> HttpResponse:
    taught = FURTHER.get(topic)
    if taught is None or not 1 <= number <= len(taught.drills):
        raise Http404
    drill = taught.drills[number - 1]
    context = {
        "topic": topic,
        "lesson": taught,
        "following": dict(pairwise(FURTHER)).get(topic),
        "number": number,
        "steps": len(taught.drills),
        "chapter": drill,
    }
    note = partial(progress.note_step, request, number, topic)
    exercise = drill.exercise(f"lesson:{topic}:{number}")
    return run_exercise(request, exercise, "coach/further.html", context, note)


def _scoring(request: HttpRequest) -> HttpResponse:
    final, result = lesson.SNAPSHOTS[-1].state, lesson.round_result()
    mine, theirs = result.outcome.left
    solved = request.POST.get("points") == str(result.points[0])
    if solved:
        progress.note_step(request, lesson.STEPS)
    context = {
        "number": lesson.STEPS,
        "steps": lesson.STEPS,
        "hands": [sort_hand(hand) for hand in final.hands],
        "rules": final.rules,
        "mine": mine,
        "theirs": theirs,
        "points": result.points[0],
        "choices": sorted([mine, theirs, mine + theirs, result.points[0]]),
        "answered": "points" in request.POST,
        "solved": solved,
    }
    return render(request, "coach/lesson_score.html", context)
