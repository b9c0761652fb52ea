"""The list of a league's competitions, and setting one up."""

from collections.abc import Callable

from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from games.accounts.guests import actor
from games.accounts.once import once
from games.web.edits import rebase
from games.web.views import form_page, posted, refusals_on

from ..access import for_organisers, for_viewers
from ..forms.nights import ChampionshipForm, FixturesForm, NightForm, PlanForm
from ..models import League, Night
from ..nights import planning, running, setting_up, upcoming
from ..nights.agenda import Item, answer_of
from ..people.members import member_of
from .common import edits_league, show

COMING_SHOWN = 3
ENDED_A_PAGE = 12


@require_safe
@for_viewers
def index(request: HttpRequest, league: League) -> HttpResponse:
    """While a club night is under way, this leads there, unless `?all` asks for the list."""
    tonight = league.nights.club_nights().under_way().first()
    if tonight and "all" not in request.GET:
        return redirect(tonight)
    member = member_of(league, actor(request))
    planned = league.nights.coming(league).prefetch_related("present", "declined")
    coming = [Item(night, member, answer_of(night, member)) for night in planned]
    context = {
        "may_start": not _is_taken(league),
        "under_way": list(league.nights.under_way()),
        "coming": coming[:COMING_SHOWN],
        "later": coming[COMING_SHOWN:],
        "page": Paginator(league.nights.filter(ended=True), ENDED_A_PAGE).get_page(
            request.GET.get("page")
        ),
    }
    return show(request, league, "nights", "night", **context)


def _is_taken(league: League) -> bool:
    """Whether tonight has its club night already."""
    nights = league.nights.club_nights()
    return nights.under_way().exists() or nights.filter(planned=True, day=league.today()).exists()


@form_page
@for_organisers
def new_night(request: HttpRequest, league: League) -> HttpResponse:
    if request.method != "POST" and _is_taken(league):
        return redirect("leagues:nights", league.slug)
    form = NightForm(posted(request), league)
    made = form.is_valid() and _make(
        request, form, lambda: running.open_night(league, form.people(), **form.choices())
    )
    return (
        _seat_new(league, made) if made else show(request, league, "new_night", "night", form=form)
    )


@form_page
@for_organisers
def new_championship(request: HttpRequest, league: League) -> HttpResponse:
    form = ChampionshipForm(posted(request), league)
    made = form.is_valid() and _make(
        request,
        form,
        lambda: setting_up.open_championship(league, members=form.people(), **form.choices()),
    )
    return (
        _seat_new(league, made)
        if made
        else show(request, league, "championship", "night", form=form)
    )


@form_page
@for_organisers
def new_fixtures(request: HttpRequest, league: League) -> HttpResponse:
    form = FixturesForm(posted(request), league)
    if form.is_valid():
        with refusals_on(form):
            members, choices = form.people(), form.choices()
            days = form.cleaned_data["first_due"], form.cleaned_data["last_due"]
            choices["games"] = setting_up.schedule(
                league, members, choices["table_size"], *days, choices["games"]
            )
            if made := _make(
                request, form, lambda: setting_up.open_fixtures(league, members=members, **choices)
            ):
                return made
    return show(request, league, "fixtures", "night", form=form)


@form_page
@for_organisers
def plan(request: HttpRequest, league: League) -> HttpResponse:
    form = PlanForm(posted(request), league)
    made = form.is_valid() and _make(
        request, form, lambda: upcoming.plan_nights(league, **form.cleaned_data)[0]
    )
    return made or show(request, league, "plan", "night", form=form)


@form_page
@for_organisers
@edits_league
def replan(request: HttpRequest, league: League, night_id: int) -> HttpResponse:
    night = league.nights.get(pk=night_id)
    form = PlanForm(posted(request), league, night)
    rebase(form)
    if form.is_valid():
        with refusals_on(form):
            upcoming.replan(night, **form.cleaned_data)
            return redirect(night)
    return show(request, league, "plan", "night", form=form, night=night)


def _make(
    request: HttpRequest, form: NightForm | PlanForm, make: Callable[[], Night]
) -> HttpResponseRedirect | None:
    """The way to what was made, once however often it is sent. A refusal goes on the form."""

    @once
    def made(_request: HttpRequest) -> HttpResponse:
        with transaction.atomic():
            return redirect(make())

    with refusals_on(form):
        return HttpResponseRedirect(made(request)["Location"])
    return None


def _seat_new(league: League, response: HttpResponseRedirect) -> HttpResponse:
    """The search for a seating is too slow for the transaction in which a competition is made."""
    for night in league.nights.under_way().filter(sittings=None):
        if night.get_absolute_url() == response.url:
            planning.propose(night)
    return response
