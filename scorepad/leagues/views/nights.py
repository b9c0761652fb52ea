"""Club nights: organisers run them, and everyone can see where to sit."""

from functools import partial

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts.guests import actor
from games.accounts.once import once
from games.web.addresses import is_loopback, shared_url
from games.web.edits import rebase
from games.web.limits import limit_creating
from games.web.rules_form import length_of
from games.web.views import form_page, posted, refusals_on

from ..access import for_organisers, for_viewers
from ..forms.people import NightForm
from ..models import League, Night
from ..nights import boards, planning, running
from ..people.members import member_of
from ..permissions import ORGANISE, PLAY
from .common import carry_out, edits_league, show

PAST_NIGHTS_SHOWN = 12


def _index(request: HttpRequest, league: League, form: NightForm | None) -> HttpResponse:
    past = league.nights.filter(ended=True)[:PAST_NIGHTS_SHOWN]
    return show(request, league, "nights", "night", form=form, past=past)


@require_safe
@for_viewers
def index(request: HttpRequest, league: League) -> HttpResponse:
    if night := league.nights.filter(ended=False).first():
        return redirect(night)
    return _index(
        request,
        league,
        NightForm(None, league) if request.user.has_perm(ORGANISE, league) else None,
    )


@require_POST
@for_organisers
def new(request: HttpRequest, league: League) -> HttpResponse:
    response = _open(request, league)
    # The search for a seating is too slow for the transaction in which the night is made once.
    unseated = league.nights.filter(ended=False, sittings=None).first()
    if unseated and isinstance(response, HttpResponseRedirect):
        planning.propose(unseated)
    return response


@once
def _open(request: HttpRequest, league: League) -> HttpResponse:
    form = NightForm(request.POST, league)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            return redirect(running.open_night(league, form.people(), **form.choices()))
    return _index(request, league, form)


@never_cache
@require_safe
@for_viewers
def detail(request: HttpRequest, league: League, night_id: int) -> HttpResponse:
    night = get_object_or_404(league.nights.all(), pk=night_id)
    games = boards.games(night, with_links=request.user.has_perm(PLAY, league))
    context = {
        "night": night,
        "length": length_of(league.rules_lasting(night.rounds)),
        "present_count": night.present.active().count(),
        "preview": boards.preview(night),
        "games": games,
        "own_table": games and boards.table_of(member_of(league, actor(request)), games[0]),
        "unreachable": is_loopback(shared_url(request, "/")),
        "unfinished": sum(
            not entry.match.is_over for game in games for entry, _path in game.tables
        ),
    }
    return show(request, league, "night", "night", **context)


@form_page
@for_organisers
@edits_league
def attendance(request: HttpRequest, league: League, night_id: int) -> HttpResponse:
    night = get_object_or_404(league.nights.all(), pk=night_id)
    form = NightForm(posted(request), league, night)
    rebase(form)
    form.length.rebase()
    if form.is_valid():
        with refusals_on(form):
            with transaction.atomic():
                planning.check_open(night)
                Night.objects.filter(pk=night.pk).update(**form.choices())
                night.refresh_from_db()
                running.set_present(night, form.people())
            if {"method", "table_size"} & set(form.changed_data) and planning.preview_of(night):
                planning.propose(night)
            return redirect(night)
    return show(request, league, "attendance", "night", night=night, form=form)


@require_POST
@for_organisers
def act(request: HttpRequest, league: League, night_id: int) -> HttpResponse:
    night = get_object_or_404(league.nights.all(), pk=night_id)
    sent = request.POST.getlist("people")
    ticked = [member.pk for member in league.members.people() if str(member.pk) in sent]

    def start() -> None:
        limit_creating(request, "league-match")
        running.start_game(night, actor(request), request.POST.get("game", ""))

    moves = {
        f"move-{number}": partial(planning.move, night, ticked, number)
        for number in range(1, running.MOST_PEOPLE + 1)
    }
    action = carry_out(
        request,
        {
            **moves,
            "sit-out": lambda: planning.move(night, ticked, None),
            "swap": lambda: planning.swap(night, ticked),
            "pin": lambda: planning.toggle_pins(night, ticked),
            "propose": lambda: planning.propose(night),
            "start": start,
            "end": lambda: running.end_night(night),
        },
    )
    return redirect(league if action == "end" else night)
