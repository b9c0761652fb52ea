from typing import Any

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.engine.cards import hand_value
from games.engine.rules import Rules
from games.web.limits import TooOften
from games.web.refusals import Refused

from ..analysis.plays import find_play
from ..fair_play import closed_page
from ..forms import SolverForm
from ..thinking import think


@require_safe
async def solver(request: HttpRequest) -> HttpResponse:
    """The position is in the address, so an answer can be sent to whoever doubted it.

    So is a `draft`, which is still being entered, and is shown again without being solved.
    """
    if closed := await sync_to_async(closed_page)(request):
        return closed
    given = {"jokers": Rules().jokers} | request.GET.dict()
    is_asked = ("table" in given or "hand" in given) and "draft" not in given
    form = SolverForm(given if is_asked else None, initial=given)
    context: dict[str, Any] = {"form": form}
    status = 200
    if form.is_valid():
        try:
            play = await think(request, find_play, *form.problem)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = 429 if isinstance(refusal, TooOften) else 409
        else:
            left = play.value_left if play else hand_value(form.problem.hand)
            context |= {"problem": form.problem, "play": play, "left": left}
    return await sync_to_async(render)(request, "coach/solver.html", context, status=status)
