"""The pages that gather one visitor's things from every area: home, and a player's own."""

from typing import Any

from django.db.models import Count, F, Prefetch, prefetch_related_objects
from django.db.models.expressions import RawSQL
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.guests import signed_in
from games.accounts.models import User
from games.careers import Career
from games.coach.streaks import streak_of
from games.live.finding.challenges import waiting_for
from games.live.templatetags.tables import SHOWN_AT_HOME as TABLES_SHOWN
from games.live.templatetags.tables import OpenTable, in_order_of_turn
from games.models import Match, Seat
from games.opponents import OPPONENTS, progress
from games.permissions import matches_listed_for
from games.templatetags.matches import SHOWN_AT_HOME
from games.views import ended_among

UNFINISHED_READ = 100
TABLE_FIELDS = ("table__snapshot", "table__opening", "table__challenged")
TURNS_SHOWN, ENDED_SHOWN = 3, 3


def _own_matches(user: User) -> dict[str, Any]:
    """The home page's lists, most of which share their queries."""
    # This subquery takes longer to compile than to run, so it is compiled once.
    listed = RawSQL(*matches_listed_for(user).values("pk").query.sql_with_params())
    own = Match.objects.filter(pk__in=listed)
    unfinished = (
        own.filter(ended_at=None)
        .select_related("table__challenged")
        .only("slug", "kind", "status", "played_on", *TABLE_FIELDS)
        .annotate(played=Count("rounds"))
    )
    newest = F("table__moved_at").desc(nulls_last=True), "-created_at", "-pk"
    going = list(unfinished.order_by(*newest)[:UNFINISHED_READ])
    online = [match for match in going if hasattr(match, "table")][:TABLES_SHOWN]
    pads = [match for match in going if match.kind == Match.Kind.PAPER][:SHOWN_AT_HOME]
    ended = list(ended_among(own)[:ENDED_SHOWN])
    seats = Prefetch("seats", Seat.objects.select_related("player__merged_into", "player__user"))
    prefetch_related_objects([*online, *pads, *ended], seats)
    tables = in_order_of_turn([match.table for match in online], user)
    turns = [(table, _others_at(table, user)) for table in tables[:TURNS_SHOWN]]
    return {
        "turns": turns,
        "tables": tables[TURNS_SHOWN:],
        "pads": pads,
        "matches": ended,
        "challenges": waiting_for(user),
    }


def _others_at(table: OpenTable, user: User) -> list[Seat]:
    return [seat for seat in table.seats if seat.player.user_id != user.pk]


def _things_to_do(request: HttpRequest) -> dict[str, Any]:
    return {"ladder": progress(request.user), "opponents": OPPONENTS, "streak": streak_of(request)}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    lists, to_do = _own_matches(user) if user else {}, _things_to_do(request)
    returning = user and (any(lists.values()) or to_do["streak"].hints_by_day)
    knows_the_game = to_do["ladder"].beaten or len(lists.get("matches", ())) == ENDED_SHOWN
    context = {"returning": bool(returning), "knows_the_game": bool(knows_the_game)}
    return render(request, "web/home.html", lists | to_do | context)


@require_safe
def player(request: HttpRequest) -> HttpResponse:
    """The address names nobody, so the page is only ever its owner's."""
    user = signed_in(request)
    career = Career(user) if user else None
    return render(request, "web/player.html", _things_to_do(request) | {"career": career})
