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
from games.opponents import duel_in
from games.permissions import seats_of
from games.web.addresses import shared_url
from games.web.views import form_page

from ..analysis.defeat import Review, review_round
from ..analysis.review import Kind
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
    shown, is_own = await sync_to_async(_chosen_seat)(request, study)
    found = await _review(request, study, shown.number)
    context = {
        "study": study,
        "shown": shown,
        "is_own": is_own,
        "duel": duel_in(study.match, study.seats, shown) if is_own else None,
        "chances": found.chances,
        "defeat": found.defeat,
        "missed_win": found.missed_win,
        "winner": found.defeat and study.seats[found.defeat.winner],
    }
    return await sync_to_async(render)(request, "coach/review.html", context)


@form_page
async def retry(request: HttpRequest, slug: str, number: int, at: int) -> HttpResponse:
    study = await sync_to_async(open_round)(request, slug, number)
    if closed := await _closed(request, study):
        return closed
    if at >= len(study.moves):
        raise Http404
    found = await _review(request, study, study.moves[at].seat_number)
    chance = next((one for one in found.chances if one.at == at), None)
    if chance is None:
        raise Http404
    most = chance.state.rules.knock_limit if chance.kind is Kind.KNOCK else chance.value_left
    goal = Goal(leave_at_most=most, knock=chance.knocks)
    hint = table_hint(view_for(chance.state, chance.seat), chance.play)
    exercise = Exercise(f"{slug}:{number}:{at}", Snapshot(number, chance.state), goal, hint)
    context = {
        "study": study,
        "chance": chance,
        "most": most,
        "seat": study.seats[chance.seat],
        "review_url": reverse(
            "coach:review", args=[slug, number], query={"seat": chance.seat}, fragment=f"move-{at}"
        ),
    }
    return await sync_to_async(run_exercise)(request, exercise, "coach/retry.html", context)


async def _closed(request: HttpRequest, study: Study) -> HttpResponse | None:
    """A record can be written by hand, so an imported round may hold any position at all."""
    return await sync_to_async(closed_page)(request) if study.was_imported else None


async def _review(request: HttpRequest, study: Study, seat: int) -> Review:
    key = f"round-review:{study.match.slug}:{study.number}:{seat}"
    return await think_once(request, key, review_round, study.played, study.match.rules, seat)


def _chosen_seat(request: HttpRequest, study: Study) -> tuple[Seat, bool]:
    """The seat in the address, else the visitor's own, else the first; and whether it is theirs."""
    asked = {str(seat.number): seat for seat in study.seats}.get(request.GET.get("seat", ""))
    user = signed_in(request)
    own = list(seats_of(user).filter(match=study.match)) if user else []
    shown = asked or (own or study.seats)[0]
    return shown, own == [shown]
