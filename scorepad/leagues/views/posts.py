"""What leaves the league: things to post, and its public page."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.accounts.guests import actor
from games.web.addresses import shared_url
from games.web.posters import line_of, post_page
from games.web.text import facts
from games.web.views import language_asked

from .. import organising
from ..access import for_organisers, for_viewers
from ..models import League
from ..nights.state import State
from ..posters import bracket_poster, leaders, night_poster, standings_poster
from ..seasons import current_season
from ..standings.columns import explain
from ..standings.table import standings
from .common import ALL_TIME, carry_out, season_shown, show

LEADERS_IN_A_PREVIEW = 3


def public_path(league: League) -> str:
    """It names the language, because a chat app that fetches a preview does not."""
    language = translation.get_language()
    query = {} if language == settings.LANGUAGE_CODE else {"language": language}
    return reverse("leagues:public", args=[league.slug], query=query)


def _public_url(request: HttpRequest, league: League) -> str:
    return shared_url(request, public_path(league)) if league.public else ""


@require_safe
@for_viewers
def of_standings(request: HttpRequest, league: League) -> HttpResponse:
    season = season_shown(request, league, league.seasons.all())
    table = standings(league, season)
    back = f"{league.get_absolute_url()}?season={season.pk if season else ALL_TIME}"
    return post_page(
        request, back, lambda: standings_poster(league, table, _public_url(request, league))
    )


@require_safe
@for_viewers
def of_night(request: HttpRequest, league: League, night_id: int) -> HttpResponse:
    """Its standings, or its bracket if that is asked for and there is one."""
    state = State(league.nights.get(pk=night_id))
    word = bracket_poster if "bracket" in request.GET and state.bracket else night_poster
    back = state.night.get_absolute_url()
    return post_page(request, back, lambda: word(state, _public_url(request, league)))


@require_safe
def public(request: HttpRequest, slug: str) -> HttpResponse:
    league = get_object_or_404(League, slug=slug, public=True)
    table = standings(league, current_season(league))
    if table.season and not table.rows:
        table = standings(league)
    with translation.override(language_asked(request)):
        preview = standings_poster(league, table, _public_url(request, league))
        first = leaders(preview.stages[0][0].rows)[:LEADERS_IN_A_PREVIEW]
        lines = facts(*(line_of(row) for row in first))
        description = f"{preview.title} – {lines}" if lines else _("No results yet.")
    context = {
        "poster": standings_poster(league, table, preview.public_url),
        "ranked_by": explain(table)[0],
        "description": description,
        "image_url": shared_url(request, static("img/icon-512.png")),
    }
    return show(request, league, "public", "", **context)


@require_POST
@for_organisers
def set_public(request: HttpRequest, league: League) -> HttpResponse:
    me = actor(request)
    action = carry_out(
        request,
        {
            "publish": lambda: organising.set_public(league, me, public=True),
            "unpublish": lambda: organising.set_public(league, me, public=False),
        },
    )
    on, off = _("The public page is on. Its link is below."), _("The public page is off.")
    messages.success(request, on if action == "publish" else off)
    return redirect("leagues:share", league.slug)
