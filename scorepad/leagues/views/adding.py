"""Adding a match to the league. A likely duplicate is shown first, and can be confirmed."""

from dataclasses import replace

from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games import results
from games.accounts.guests import actor
from games.accounts.once import once
from games.engine.record import final_places
from games.engine.rules import Rules
from games.models import Match, Seat
from games.web.limits import limit_creating
from games.web.rules_form import LengthForm, describe_rules
from games.web.views import accepted, form_page, posted, refusals_on
from scorepad.pad.forms.corrections import ResultForm

from .. import history
from ..access import for_members
from ..closed_seasons import check_day, closed_on, warning
from ..forms.matches import SeatsForm, StartForm
from ..matches import duplicates, starting
from ..matches.starting import Given
from ..models import Entry, League
from ..people.members import member_of
from .common import edits_league, show

MATCHES_A_PAGE = 20


@form_page
@for_members
@once
@edits_league
def new(request: HttpRequest, league: League) -> HttpResponse:
    me, kind, twin = actor(request), request.POST.get("kind"), None
    own = member_of(league, me)
    form = StartForm(posted(request), league, initial={"players": [own] if own else []})
    length = LengthForm(posted(request), league.rules)
    if form.is_valid() and length.is_valid():
        members, day = form.cleaned_data["players"], form.cleaned_data["day"]
        with refusals_on(form, "day"):
            if kind != Match.Kind.ONLINE:
                check_day(league, day, me, finished=kind != Match.Kind.PAPER)
    if form.is_valid() and length.is_valid():
        rounds = length.rules.rounds
        if kind not in Match.Kind.values:
            query = {"players": [member.pk for member in members], "day": day, "rounds": rounds}
            return redirect(reverse("leagues:result", args=[league.slug], query=query))
        if "confirmed" not in request.POST:
            twin = duplicates.same_table(league, [member.player_id for member in members])
        if twin is None:
            with refusals_on(form):
                limit_creating(request, "league-match")
                day = day if kind == Match.Kind.PAPER else None
                entry = starting.start(league, me, members, str(kind), day, rounds=rounds)
                return redirect(entry.match)
    context = {
        "form": form,
        "twin": twin,
        "length": length,
        # The length is shown by its own form.
        "changes": describe_rules(replace(league.rules, rounds=0, target=Rules().target)),
        "member_count": league.members.active().count(),
    }
    return show(request, league, "new_match", "matches", **context)


@form_page
@for_members
@once
@edits_league
def result(request: HttpRequest, league: League) -> HttpResponse:
    """The totals of a match whose players, day and length are in the query string."""
    start, length = StartForm(request.GET, league), LengthForm(request.GET, league.rules)
    if not start.is_valid() or not length.is_valid():
        return redirect("leagues:new_match", league.slug)
    day, twin = start.cleaned_data["day"], None
    seats = [
        Seat(pk=member.player_id, player=member.player) for member in start.cleaned_data["players"]
    ]
    form = ResultForm(posted(request), seats, has_rounds=False)
    if form.is_valid():
        for seat in seats:
            seat.given_total = form.given("total").get(seat.pk)
            seat.given_place = form.given("place").get(seat.pk)
        places = final_places((), *results.given_result(seats))
        if not places:
            form.add_error(None, _("Enter everyone’s total, or everyone’s place."))
        else:
            lines = [
                (seat.player_id, seat.given_total or 0, place)
                for seat, place in zip(seats, places, strict=True)
            ]
            twin = duplicates.same_result(league, day, list(lines))
    if form.is_valid() and (twin is None or "confirmed" in request.POST):
        with refusals_on(form):
            limit_creating(request, "league-match")
            given = [Given(seat.player, seat.given_total, seat.given_place) for seat in seats]
            with warning(closed_on(league, day), accepted(request)):
                entry = starting.enter_result(
                    league, actor(request), day, given, length.rules.rounds
                )
            return _added(request, entry, twin)
    return show(request, league, "result", "matches", form=form, day=day, twin=twin)


@require_safe
@for_members
def earlier(request: HttpRequest, league: League) -> HttpResponse:
    matches = (
        starting.can_bring_in(actor(request))
        .order_by("-played_on", "-pk")
        .prefetch_related("seats__player__merged_into")
    )
    page = Paginator(matches, MATCHES_A_PAGE).get_page(request.GET.get("page"))
    return show(request, league, "earlier", "matches", page=page)


@form_page
@for_members
@once
def bring_in(request: HttpRequest, league: League, match_slug: str) -> HttpResponse:
    me, twin = actor(request), None
    match = get_object_or_404(starting.can_bring_in(me), slug=match_slug)
    form = SeatsForm(posted(request), league, match)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            league.locked(match)
            players = form.players()
            twin = duplicates.twin_of(league, match, players)
            if twin is None or "confirmed" in request.POST:
                with warning(closed_on(league, starting.day_of(league, match)), accepted(request)):
                    entry = starting.bring_in(league, me, match, players)
                return _added(request, entry, twin)
            transaction.set_rollback(True)
    context = {
        "form": form,
        "match": match,
        "twin": twin,
        "changes": describe_rules(match.rules),
        "other_rules": replace(match.rules, place_ties=league.rules.place_ties) != league.rules,
    }
    return show(request, league, "bring_in", "matches", **context)


def _added(request: HttpRequest, entry: Entry, twin: Entry | None) -> HttpResponse:
    if twin:
        history.log(entry, "confirmed", actor(request))
    return redirect(entry)
