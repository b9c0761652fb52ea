"""The pages of figures: standings, their TV view, records and a player's own."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.accounts.guests import actor
from games.accounts.links import link_for
from games.accounts.models import User
from games.codes.guessing import limited
from games.models import Match

from ..access import for_viewers
from ..models import League
from ..nights.agenda import agenda, championships_won, current_nights
from ..people.spellings import player_ids
from ..permissions import VIEW_LINK
from ..seasons import current_season
from ..standings import career
from ..standings.columns import columns_of, explain, sort_rows
from ..standings.records import records
from ..standings.table import standings
from .common import ALL_TIME, chosen, season_context, season_shown, show

LATEST_ON_TV = 4


def _table_context(request: HttpRequest, league: League) -> dict[str, Any]:
    seasons = league.seasons.all()
    season = season_shown(request, league, seasons)
    table = standings(league, season)
    columns = columns_of(table)
    order = request.GET.get("sort", "place")
    rows = [row for row in table.rows if not row.retired or "retired" in request.GET]
    return season_context(league, season) | {
        "seasons": seasons,
        "table": table,
        "columns": columns,
        "order": order,
        "lines": [
            (row, [(column, column.text(row)) for column in columns])
            for row in sort_rows(rows, columns, order)
        ],
        "retired_count": sum(row.retired for row in table.rows),
        "explanation": explain(table),
    }


def _own_tables(league: League, user: User) -> QuerySet[Match]:
    """Whoever opens an online table has no link to send to members, who are seated already."""
    own = Match.objects.filter(
        seats__holder=user,
        kind=Match.Kind.ONLINE,
        stopped=False,
        entry__league=league,
        entry__finished=False,
        entry__deleted=False,
    )
    return own.distinct().order_by("pk").prefetch_related("seats__player__merged_into")


@require_safe
@for_viewers
def page(request: HttpRequest, league: League) -> HttpResponse:
    context = _table_context(request, league)
    nights = current_nights([league])
    context["night"] = next((one for one in nights if one.is_night and not one.planned), None)
    context["items"] = agenda(actor(request), nights)
    context["own_tables"] = _own_tables(league, actor(request))
    season = context["season"]
    if season and season.is_over and season == current_season(league, context["seasons"]):
        context["played_since"] = league.entries.counted().since(season).exists()
    if not context["table"].rows:
        context["has_results"] = league.entries.counted().exists()
        context["member_count"] = league.members.active().count()
    return show(request, league, "standings", "standings", **context)


@require_safe
@limited
@for_viewers
def on_tv(request: HttpRequest, league: League) -> HttpResponse:
    """The code that opens the standings, or one competition, on a TV."""
    if night := chosen(request, "night", league.nights.all()):
        screen = reverse("leagues:night_tv", args=[league.slug, night.pk])
    else:
        season = chosen(request, "season", league.seasons.all())
        query = {"season": season.pk if season else ALL_TIME} if "season" in request.GET else {}
        screen = reverse("leagues:tv", args=[league.slug], query=query)
    tab = "night" if night else "standings"
    return show(request, league, "on_tv", tab, path=link_for(league, VIEW_LINK).path, page=screen)


@require_safe
@for_viewers
def tv(request: HttpRequest, league: League) -> HttpResponse:
    context = _table_context(request, league)
    latest = league.entries.counted().during(context["season"]).with_seats().reverse()
    view_path = link_for(league, VIEW_LINK).path
    return show(
        request, league, "tv", "", latest=latest[:LATEST_ON_TV], view_path=view_path, **context
    )


@require_safe
@for_viewers
def record_book(request: HttpRequest, league: League) -> HttpResponse:
    season = chosen(request, "season", league.seasons.all())
    closed = (
        league.seasons.filter(closed=True)
        .exclude(champions=None)
        .prefetch_related("champions__player")
    )
    context = season_context(league, season)
    return show(
        request,
        league,
        "records",
        "records",
        records=records(league, season),
        closed=closed,
        **context,
    )


@require_safe
@for_viewers
def player(request: HttpRequest, league: League, member_id: int) -> HttpResponse:
    member = get_object_or_404(league.members.filter(hidden=False), pk=member_id)
    if member.person != member:
        return redirect(member.person)
    season = chosen(request, "season", league.seasons.all())
    table = standings(league, season)
    context = season_context(league, season)
    if row := next((row for row in table.rows if row.member == member), None):
        search = f"?season={context['season_key']}&player={member.pk}&against="
        context |= {
            "row": row,
            "against_url": reverse("leagues:matches", args=[league.slug]) + search,
            "figures": career.figures(table, row),
            "rivalries": career.rivalries(member, season),
            "chart": career.rating_chart(member),
        }
    titles = league.seasons.filter(champions__player__in=player_ids(member)).distinct()
    return show(
        request,
        league,
        "player",
        "members",
        member=member,
        titles=titles,
        championships=championships_won(member),
        **context,
    )
