"""Pages that change a match's players, details, result or links."""

from contextlib import AbstractContextManager, nullcontext

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts.models import User
from games.keepers import keeper_of
from games.models import Match
from games.permissions import SCORE, SCORE_ROLE, WATCH_ROLE
from games.web.edits import rebase
from games.web.views import accepted, posted, refusals_on
from scorepad.pad import corrections, matches, seating, sharing
from scorepad.pad.forms.corrections import DetailsForm, PlayersForm, ResultForm
from scorepad.pad.forms.rules import PadRulesForm
from scorepad.pad.recent import Recent
from scorepad.pad.roster import roster_of

from .access import edits_pad, permitted_pad


def _correcting(request: HttpRequest, match: Match) -> AbstractContextManager[None]:
    keeper = keeper_of(match)
    return keeper.correcting(accepted(request)) if keeper else nullcontext()


@edits_pad
def players(request: HttpRequest, user: User, match: Match) -> HttpResponse:
    roster = roster_of(match)
    form = PlayersForm(posted(request), seating.named_seats(match), roster)
    rebase(form)
    if form.is_valid():
        with refusals_on(form):
            with _correcting(request, match):
                seating.reseat(user, match, form.order())
            return redirect(match)
    context = {"match": match, "form": form, "in_league": roster is not None}
    return render(request, "pad/players.html", context | {"names": Recent(user).names})


@edits_pad
def details(request: HttpRequest, user: User, match: Match) -> HttpResponse:
    form = DetailsForm(posted(request), match, seating.named_seats(match))
    keeper = keeper_of(match)
    rules_form = None if keeper else PadRulesForm(posted(request), rules=match.rules)
    rebase(form)
    if rules_form:
        rules_form.rebase()
    if form.is_valid() and (rules_form is None or rules_form.is_valid()):
        day, rules = form.cleaned_data["played_on"], rules_form.rules if rules_form else None
        with refusals_on(form):
            with keeper.redating(day, accepted(request)) if keeper and day else nullcontext():
                corrections.correct_details(user, match, rules=rules, **form.cleaned_data)
            return redirect(match)
    context = {
        "match": match,
        "form": form,
        "rules_form": rules_form,
        "may_delete": matches.may_delete(user, match),
    }
    return render(request, "pad/details.html", context)


@edits_pad
def result(request: HttpRequest, user: User, match: Match) -> HttpResponse:
    form = ResultForm(posted(request), seating.named_seats(match), match.rounds.exists())
    rebase(form)
    if form.is_valid():
        with refusals_on(form):
            with _correcting(request, match):
                corrections.enter_result(user, match, form.given("total"), form.given("place"))
            return redirect(match)
    return render(request, "pad/result.html", {"match": match, "form": form})


@require_POST
def renew_link(request: HttpRequest, slug: str, role: str) -> HttpResponse:
    if role not in (WATCH_ROLE, SCORE_ROLE):
        raise Http404
    user, match = permitted_pad(request, slug)
    sharing.renew_link(user, match, role)
    messages.success(request, _("The old link no longer works. The new one is under Share."))
    return redirect(match)


@require_POST
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    user, match = permitted_pad(request, slug, SCORE)
    matches.delete_pad(user, match)
    messages.success(request, _("The match was deleted."))
    return redirect("pad:new")
