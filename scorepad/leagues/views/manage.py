"""The organiser's pages: settings, organisers, links and the history."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts.guests import actor
from games.accounts.links import link_for
from games.accounts.models import User
from games.web.edits import rebase
from games.web.rules_form import describe_rules
from games.web.text import isolate
from games.web.views import form_page, posted, refusals_on

from .. import deleting, history, organising
from ..access import for_members, for_organisers, for_viewers
from ..forms.league import DeleteForm, DetailsForm, LeagueRulesForm, ScoringForm
from ..models import League
from ..permissions import INVITE_LINK, ORGANISE, VIEW_LINK
from ..seasons import current_season
from .common import ALL_TIME, carry_out, edits_league, show
from .posts import public_path

CHANGES_A_PAGE = 50


@require_safe
@for_organisers
def overview(request: HttpRequest, league: League) -> HttpResponse:
    organisers = league.organisers.order_by("pk")
    with_users = league.members.people().exclude(player__user=None).select_related("player__user")
    candidates = [
        member
        for member in with_users.exclude(player__user__in=organisers)
        if member.player.user and not member.player.user.is_guest
    ]
    context = {
        "organisers": organisers,
        "candidates": candidates,
        "changes": describe_rules(league.rules),
    }
    return show(request, league, "manage", "manage", **context)


@form_page
@for_organisers
@edits_league
def details(request: HttpRequest, league: League) -> HttpResponse:
    form = DetailsForm(
        posted(request), initial={"name": league.name, "time_zone": league.time_zone}
    )
    rules_form = LeagueRulesForm(posted(request), rules=league.rules)
    rebase(form)
    rules_form.rebase()
    if form.is_valid() and rules_form.is_valid():
        with refusals_on(form, "name"):
            organising.change_details(
                league, **form.cleaned_data, rules=rules_form.rules, by=actor(request)
            )
            messages.success(request, _("Saved. New matches use these rules."))
            return redirect("leagues:manage", league.slug)
    return show(request, league, "details", "manage", form=form, rules_form=rules_form)


@form_page
@for_organisers
@edits_league
def scoring(request: HttpRequest, league: League) -> HttpResponse:
    form = ScoringForm(posted(request), league)
    rebase(form)
    if form.is_valid():
        me = actor(request)
        organising.change_scoring(league, form.cleaned_data, me, close_ended=form.closes_ended)
        messages.success(request, _("The standings now rank this way."))
        if (season := current_season(league)) and season.closed:
            message = _("%(season)s is closed, and keeps the ranking that it was played under.")
            messages.info(request, message % {"season": isolate(season.name)})
            return redirect(f"{league.get_absolute_url()}?season={ALL_TIME}")
        return redirect(league)
    return show(request, league, "scoring", "manage", form=form)


@require_POST
@for_organisers
def organiser(request: HttpRequest, league: League, user_id: int) -> HttpResponse:
    me = actor(request)
    members = User.objects.filter(players__member__league=league).distinct()
    carry_out(
        request,
        {
            "appoint": lambda: organising.appoint(
                league, get_object_or_404(members, pk=user_id), me
            ),
            "dismiss": lambda: organising.dismiss(
                league, get_object_or_404(User, organised_leagues=league, pk=user_id), me
            ),
        },
    )
    if me.has_perm(ORGANISE, league):
        return redirect("leagues:manage", league.slug)
    return redirect("leagues:index")


@never_cache
@require_safe
@for_viewers
def share(request: HttpRequest, league: League) -> HttpResponse:
    paths = {"view_path": link_for(league, VIEW_LINK).path, "public_path": public_path(league)}
    if request.user.has_perm(ORGANISE, league):
        paths["invite_path"] = link_for(league, INVITE_LINK).path
    return show(request, league, "share", "share", **paths)


@require_POST
@for_organisers
def replace_link(request: HttpRequest, league: League) -> HttpResponse:
    me = actor(request)
    carry_out(
        request,
        {
            "invite": lambda: organising.replace_link(league, INVITE_LINK, me),
            "view": lambda: organising.replace_link(league, VIEW_LINK, me),
        },
    )
    messages.success(request, _("The old link no longer works. Here is the new one."))
    return redirect("leagues:share", league.slug)


@require_safe
@for_members
def changes(request: HttpRequest, league: League) -> HttpResponse:
    lines = league.changes.exclude(entry__hidden=True).select_related("user", "entry")
    page = Paginator(lines, CHANGES_A_PAGE).get_page(request.GET.get("page"))
    return show(request, league, "history", "matches", page=page, told=history.tell(page))


@form_page
@for_organisers
def delete(request: HttpRequest, league: League) -> HttpResponse:
    form = DeleteForm(posted(request), league)
    if form.is_valid():
        deleting.withdraw(league)
        deleting.clear_soon(league)
        messages.success(request, _("The league was deleted."))
        return redirect("leagues:index")
    return show(request, league, "delete", "manage", form=form)
