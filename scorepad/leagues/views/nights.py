"""One competition: organisers run it, and everyone can see where to sit and how it stands."""

from functools import partial

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts.guests import actor
from games.accounts.links import link_for
from games.web.addresses import is_loopback, shared_url
from games.web.edits import rebase
from games.web.limits import limit_creating
from games.web.refusals import Refused
from games.web.rules_form import length_of
from games.web.views import form_page, posted, refusals_on

from ..access import for_members, for_organisers, for_viewers
from ..forms.nights import FORMS
from ..models import League, Night
from ..nights import boards, knockout, planning, running, upcoming
from ..nights.agenda import Item, answer_of
from ..nights.checks import MOST_PEOPLE
from ..nights.scores import explain
from ..nights.state import State
from ..people.members import member_of
from ..permissions import PLAY, VIEW_LINK
from .common import carry_out, edits_league, show


@never_cache
@require_safe
@for_viewers
def detail(request: HttpRequest, league: League, night_id: int) -> HttpResponse:
    night = league.nights.get(pk=night_id)
    member = member_of(league, actor(request))
    if night.planned:
        context = {
            "item": Item(night, member, answer_of(night, member)),
            "going": night.present.active(),
            "declined": night.declined.active(),
            "is_due": night.day <= league.today(),
            "repeats": bool(upcoming.later_weeks(night)),
        }
        return show(request, league, "planned", "night", night=night, **context)
    state = State(night)
    if request.user.has_perm(PLAY, league) and not night.is_fixtures:
        boards.add_ways_in(state.open_tables)
    dispute = state.dispute
    return show(
        request,
        league,
        "night",
        "night",
        night=night,
        state=state,
        board=boards.lay_out(state),
        length=length_of(night.rules),
        preview=boards.preview(night),
        explanation=explain(night),
        own=Item(night, member, table=state.next_table_of(member)),
        dispute=dispute,
        dispute_mark=dispute and knockout.mark(dispute),
        may_follow=dispute and not night.ended and not knockout.is_begun(dispute),
        today=league.today(),
        unreachable=is_loopback(shared_url(request, "/")),
    )


@require_safe
@for_viewers
def tv(request: HttpRequest, league: League, night_id: int) -> HttpResponse:
    night = league.nights.get(pk=night_id)
    state = State(night)
    context = {
        "state": state,
        "board": boards.lay_out(state),
        "today": league.today(),
        "view_path": link_for(league, VIEW_LINK).path,
    }
    return show(request, league, "night_tv", "", night=night, **context)


@require_POST
@for_members
def answer(request: HttpRequest, league: League, night_id: int) -> HttpResponse:
    night = league.nights.get(pk=night_id)
    member = member_of(league, actor(request))
    if member is None:
        raise Refused(_("You have no name in this league to answer under."))
    answers = {"going": True, "not-going": False}
    carry_out(
        request,
        {word: partial(upcoming.answer, night, member, yes) for word, yes in answers.items()},
    )
    pages = {
        "home": reverse("home"),
        "standings": league.get_absolute_url(),
        "nights": reverse("leagues:nights", args=[league.slug], query={"all": ""}),
    }
    return redirect(pages.get(request.POST.get("from", ""), night.get_absolute_url()))


@form_page
@for_organisers
@edits_league
def attendance(request: HttpRequest, league: League, night_id: int) -> HttpResponse:
    night = league.nights.get(pk=night_id)
    form = FORMS[night.format](posted(request), league, night)
    rebase(form)
    form.length.rebase()
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            if running.rearrange(night, form.people(), actor(request), **form.choices()):
                messages.info(request, _("The new choices have replaced your own seating."))
            return redirect(night)
    return show(request, league, "attendance", "night", night=night, form=form)


@require_POST
@for_organisers
def act(request: HttpRequest, league: League, night_id: int) -> HttpResponse:
    night = league.nights.get(pk=night_id)
    sent, seen = request.POST.getlist("people"), request.POST.get("dispute", "")
    ticked = [member.pk for member in league.members.people() if str(member.pk) in sent]

    def start() -> None:
        limit_creating(request, "league-match")
        running.start_game(night, actor(request), request.POST.get("game", ""))

    def seat() -> None:
        """From a page that showed no seating, so one that is there by now stays."""
        if not night.sittings.filter(started=False).exists():
            planning.propose(night)

    def open_planned() -> None:
        upcoming.open_planned(night)
        if not night.sittings.exists():
            planning.propose(night)

    moves = {
        f"move-{number}": partial(planning.move, night, ticked, number)
        for number in range(1, MOST_PEOPLE + 1)
    }
    carry_out(
        request,
        {
            **moves,
            "sit-out": lambda: planning.move(night, ticked, None),
            "swap": lambda: planning.swap(night, ticked),
            "pin": lambda: planning.toggle_pins(night, ticked),
            "seat": seat,
            "propose": lambda: planning.propose(night),
            "open": open_planned,
            "cancel": lambda: upcoming.cancel(night),
            "cancel-later": lambda: upcoming.cancel(night, later_too=True),
            "start": start,
            "keep-seats": lambda: knockout.keep_seats(night, seen),
            "follow-results": lambda: knockout.follow_results(night, seen),
            "end": lambda: running.end_night(night),
        },
    )
    if Night.objects.filter(pk=night_id).exists():
        return redirect(night)
    return redirect("leagues:nights", league.slug)
