"""Adding, changing and closing seasons."""

import datetime

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts.guests import actor
from games.accounts.once import once
from games.web.edits import rebase
from games.web.text import day, isolate
from games.web.views import form_page, posted, refusals_on

from .. import seasons
from ..access import for_organisers
from ..forms.league import SeasonForm
from ..models import League, Season
from .common import carry_out, edits_league, show


@form_page
@for_organisers
@once
@edits_league
def edit(request: HttpRequest, league: League, season_id: int | None = None) -> HttpResponse:
    season = get_object_or_404(league.seasons.all(), pk=season_id) if season_id else _next(league)
    form = SeasonForm(posted(request), initial=vars(season).copy())
    if season.closed:
        form.fields["first_day"].disabled = form.fields["last_day"].disabled = True
    rebase(form)
    if form.is_valid():
        for name, value in form.cleaned_data.items():
            setattr(season, name, value)
        with refusals_on(form):
            seasons.save(season, actor(request))
            return redirect("leagues:manage", league.slug)
    return show(request, league, "season", "manage", form=form, season=season)


@require_POST
@for_organisers
def act(request: HttpRequest, league: League, season_id: int) -> HttpResponse:
    season, me = get_object_or_404(league.seasons.all(), pk=season_id), actor(request)
    action = carry_out(
        request,
        {
            "close": lambda: seasons.close(season, me),
            "reopen": lambda: seasons.reopen(season, me),
            "delete": lambda: seasons.delete(season, me),
        },
    )
    if action == "reopen":
        message = _("%(season)s is open again. Its last day is %(day)s.")
        names = {"season": isolate(season.name), "day": day(season.last_day)}
        messages.success(request, message % names)
    if action == "close":
        return redirect(
            reverse("leagues:standings", args=[league.slug], query={"season": season.pk})
        )
    return redirect("leagues:manage", league.slug)


def _next(league: League) -> Season:
    """A suggestion: a year from the end of the last season, or from the first match."""
    last, first_match = league.seasons.first(), league.entries.listed().first()
    start = first_match.day if first_match else league.today()
    if last:
        start = seasons.first_free_day(last)
    return Season(league=league, first_day=start, last_day=start + datetime.timedelta(days=364))
