"""What the league's views share."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, TypeVar

from django.core.exceptions import BadRequest
from django.db import transaction
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from ..models import League, Season
from ..people.merges import unfinished_tables
from ..seasons import current_season

ALL_TIME = "all"

M = TypeVar("M", bound=Model)


def edits_league(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """When the view's form is posted, the league cannot change between reading and saving."""

    @wraps(view)
    def held(request: HttpRequest, league: League, **route: Any) -> HttpResponse:
        if request.method != "POST":
            return view(request, league, **route)
        with transaction.atomic():
            return view(request, league.locked(unfinished_tables(league)), **route)

    return held


def show(
    request: HttpRequest, league: League, name: str, tab: str, /, **context: Any
) -> HttpResponse:
    return render(request, f"leagues/{name}.html", {"league": league, "tab": tab, **context})


def chosen(request: HttpRequest, name: str, choices: QuerySet[M]) -> M | None:
    """The row whose id is in the query string, if one is."""
    value = request.GET.get(name, "")
    if value in ("", ALL_TIME):
        return None
    if not value.isdecimal() or len(value) > 18:
        raise Http404
    return get_object_or_404(choices, pk=int(value))


def season_context(league: League, season: Season | None) -> dict[str, Any]:
    return {
        "season": season,
        "seasons": league.seasons.all(),
        "season_key": str(season.pk) if season else ALL_TIME,
    }


def carry_out(request: HttpRequest, actions: Mapping[str, Callable[[], object]]) -> str:
    """Do what the pressed button names, and return that name."""
    action = request.POST.get("action", "")
    if action not in actions:
        raise BadRequest("No such action.")
    actions[action]()
    return action


def season_shown(request: HttpRequest, league: League, seasons: QuerySet[Season]) -> Season | None:
    """The one that is asked for, or else the current one. None is all time."""
    if "season" in request.GET:
        return chosen(request, "season", seasons)
    return current_season(league, seasons)
