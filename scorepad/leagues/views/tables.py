"""One table of a competition that is yet to be played."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from games.accounts.guests import actor
from games.web.limits import limit_creating
from games.web.views import form_page, refusals_on

from ..access import for_members, for_organisers
from ..forms.nights import DueForm, SubstituteForm
from ..models import League
from ..nights import tables
from ..nights.state import State
from .common import show


@require_POST
@for_members
def start(
    request: HttpRequest, league: League, night_id: int, game: int, number: int
) -> HttpResponse:
    night = league.nights.get(pk=night_id)
    limit_creating(request, "league-match")
    return redirect(tables.start(night, game, number, actor(request)).match)


@form_page
@for_organisers
def edit(
    request: HttpRequest, league: League, night_id: int, game: int, number: int
) -> HttpResponse:
    night = league.nights.get(pk=night_id)
    table = tables.find(State(night), game, number)
    seated, action = [seat.member for seat in table.seats], request.POST.get("action")
    due = DueForm(request.POST if action == "move" else None, initial={"due": table.due})
    substitute = SubstituteForm(request.POST if action == "substitute" else None, league, seated)
    back = redirect(f"{night.get_absolute_url()}#game-{game}")
    if due.is_valid():
        with refusals_on(due, "due"):
            tables.move(night, game, number, due.cleaned_data["due"])
            return back
    if substitute.is_valid():
        with refusals_on(substitute):
            tables.substitute(night, game, number, **substitute.cleaned_data)
            return back
    for member in seated:
        if action in (f"forfeit-{member.pk}", f"play-{member.pk}"):
            tables.set_forfeit(night, game, number, member, action.startswith("forfeit"))
            return back
    context = {"night": night, "table": table, "due": due, "substitute": substitute}
    return show(request, league, "night_table", "night", **context)
