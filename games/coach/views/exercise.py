"""What every page with an exercise does: show the board, give hints, judge attempts."""

import json
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from games.engine.cards import sort_hand
from games.engine.errors import RummyError
from games.engine.notation import format_cards, parse_move
from games.web.refusals import explain
from games.web.views import plain_answer

from ..boards import board_position
from ..exercises import Exercise, Progress
from ..forms import AttemptForm
from ..hints import Step


def run_exercise(
    request: HttpRequest,
    exercise: Exercise,
    template: str,
    context: dict[str, Any],
    when_solved: Callable[[], None] | None = None,
) -> HttpResponse:
    """`template` extends coach/exercise.html. After a move, htmx takes #task from the page."""
    progress = exercise.after_draws(0)
    if request.method == "POST":
        form = AttemptForm(request.POST)
        if not form.is_valid() or form.cleaned_data["version"] > exercise.draws:
            return plain_answer(_("That did not work. Reload the page and try again."), 400)
        draws = form.cleaned_data["version"]
        if not form.cleaned_data["move"]:
            return _hint(exercise, draws)
        try:
            progress = exercise.attempt(draws, parse_move(form.cleaned_data["move"]))
        except RummyError as error:
            detail = {"message": explain(error), "cards": format_cards(error.cards)}
            return trigger_client_event(HttpResponse(status=204), "board:refused", detail)
    if progress.solved and when_solved:
        when_solved()
    return render(request, template, context | _board_context(exercise, progress))


def _hint(exercise: Exercise, draws: int) -> HttpResponse:
    steps = (
        [Step(text=_("Press Draw to take a card."))] if draws < exercise.draws else exercise.hint
    )
    return JsonResponse({"version": draws, "steps": steps})


def _board_context(exercise: Exercise, progress: Progress) -> dict[str, Any]:
    state, offered = progress.snapshot.state, exercise.offered(progress)
    version = progress.draws + progress.solved
    position = board_position(exercise.key, version, progress.snapshot, exercise.seat, offered)
    return {
        "position": json.dumps(position),
        "melds": state.table,
        "hand": sort_hand(state.hands[exercise.seat]),
        "offered": " ".join(sorted(offered)),
        "draws": progress.draws,
        "solved": progress.solved,
    }
