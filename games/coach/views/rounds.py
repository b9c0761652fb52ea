"""Replay and review of a finished round."""

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.accounts.guests import signed_in
from games.engine.view import view_for
from games.live.snapshot import Snapshot
from games.models import Seat
from games.permissions import seats_of
from games.web.addresses import shared_url
from games.web.views import form_page

from ..analysis.review import Chance, Kind, find_chances
from ..exercises import Exercise, Goal
from ..fair_play import closed_page
from ..hints import table_hint
from ..replay import frames_of
from ..rounds import Study, open_round
from ..thinking import think_once
from .exercise import run_exercise


@require_safe
def replay(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    study = open_round(request, slug, number)
    context = {
        "study": study,
        "frames": frames_of(study),
        "last": len(study.played.moves),
        "address": shared_url(request, request.path),
    }
    return render(request, "coach/replay.html", context)


@require_safe
async def review(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    study = await sync_to_async(open_round)(request, slug, number)
    if closed := await _closed(request, study):
        return closed
    shown = await sync_to_async(_chosen_seat)(request, study)
    chances = await _chances(request, study, shown.number)
    context = {"study": study, "shown": shown, "chances": chances}
    return await sync_to_async(render)(request, "coach/review.html", context)


@form_page
async def retry(request: HttpRequest, slug: str, number: int, at: int) -> HttpResponse:
    study = await sync_to_async(open_round)(request, slug, number)
    if closed := await _closed(request, study):
        return closed
    if at >= len(study.moves):
        raise Http404
    chances = await _chances(request, study, study.moves[at].seat_number)
    chance = next((one for one in chances if one.at == at), None)
    if chance is None:
        raise Http404
    if chance.kind is Kind.KNOCK:
        goal = Goal(leave_at_most=chance.state.rules.knock_limit, knock=True)
    else:
        goal = Goal(leave_at_most=chance.value_left)
    hint = table_hint(view_for(chance.state, chance.seat), chance.play)
    exercise = Exercise(f"{slug}:{number}:{at}", Snapshot(number, chance.state), goal, hint)
    context = {
        "study": study,
        "chance": chance,
        "seat": study.seats[chance.seat],
        "review_url": reverse(
            "coach:review", args=[slug, number], query={"seat": chance.seat}, fragment=f"move-{at}"
        ),
    }
    return await sync_to_async(run_exercise)(request, exercise, "coach/retry.html", context)


async def _closed(request: HttpRequest, study: Study) -> HttpResponse | None:
    """A record can be written by hand, so an imported round may hold any position at all."""
    return await sync_to_async(closed_page)(request) if study.was_imported else None


async def _chances(request: HttpRequest, study: Study, seat: int) -> list[Chance]:
    key = f"review:{study.match.slug}:{study.number}:{seat}"
    return await think_once(request, key, find_chances, study.played, study.match.rules, seat)


def _chosen_seat(request: HttpRequest, study: Study) -> Seat:
    """The seat in the address; failing that, the visitor's own, or the first."""
    asked = {str(seat.number): seat for seat in study.seats}.get(request.GET.get("seat", ""))
    user = signed_in(request)
    own = seats_of(user).filter(match=study.match).first() if user else None
    return asked or own or study.seats[0]
