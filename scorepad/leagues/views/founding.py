"""The list of one's leagues, and founding a new one."""

from dataclasses import replace

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.accounts.guests import signed_in
from games.accounts.once import once
from games.engine.rules import Rules
from games.web.limits import limit_creating
from games.web.text import NAME_LENGTH
from games.web.views import form_page, posted, refusals_on

from ..access import ask_for_account
from ..forms.league import LeagueRulesForm, NewLeagueForm
from ..matches.starting import can_bring_in
from ..models import TieBreak
from ..organising import create_league
from ..people.members import add_member, member_named
from ..permissions import leagues_seen_by


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    return render(request, "leagues/index.html", {"leagues": leagues_seen_by(user) if user else []})


@form_page
@once
def new(request: HttpRequest) -> HttpResponse:
    """With `?match=`, the league starts from that match's rules, and goes on to bring it in."""
    user = signed_in(request)
    if user is None or user.is_guest:
        return ask_for_account(request, request.get_full_path())
    first = can_bring_in(user).filter(slug=request.GET.get("match", "")).first()
    form = NewLeagueForm(posted(request))
    # Only a round's winner scores, so most matches would leave several players level on 0.
    proposed = replace(first.rules if first else Rules(), place_ties="cards_left")
    rules_form = LeagueRulesForm(posted(request), rules=proposed)
    if first:
        del form.fields["names"]  # The match has them, and the next page asks who is who.
    if form.is_valid() and rules_form.is_valid():
        given = form.cleaned_data
        with refusals_on(form), transaction.atomic():
            limit_creating(request, "league")
            league = create_league(
                given["name"], user, given["time_zone"], rules_form.rules, TieBreak.values
            )
            if given["plays"]:
                add_member(league, str(user)[:NAME_LENGTH], user)
            for name in given.get("names", ()):
                member_named(league, name)
            if first:
                return redirect("leagues:bring_in", league.slug, first.slug)
            return redirect(league)
    return render(request, "leagues/new.html", {"form": form, "rules_form": rules_form})
