"""The page of one match in a league, where an organiser puts it right."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.accounts.guests import actor
from games.accounts.once import once
from games.permissions import SCORE
from games.web.edits import rebase
from games.web.views import accepted, refusals_on

from .. import closed_seasons, history
from ..access import for_members, for_organisers, for_viewers
from ..forms.matches import DayForm, NoteForm, SeatsForm
from ..matches import editing
from ..matches.duplicates import suspected_twin
from ..models import Entry, League
from ..permissions import ORGANISE
from .common import carry_out, show


def _entry(league: League, entry_id: int) -> Entry:
    return get_object_or_404(league.entries.filter(hidden=False).with_seats(), pk=entry_id)


def _held_entry(league: League, entry_id: int) -> Entry:
    """The entry, which cannot change until the end of the transaction."""
    return _entry(league.locked(_entry(league, entry_id).match), entry_id)


def _page(request: HttpRequest, league: League, entry: Entry, **forms: Any) -> HttpResponse:
    match = entry.match
    finished = league.entries.listed().filter(day=entry.day, finished=True)
    that_day = list(finished.values_list("pk", flat=True))
    context = {
        "entry": entry,
        "match": match,
        "that_day": that_day,
        "turn": that_day.index(entry.pk) + 1 if entry.pk in that_day else None,
        "season": entry.season,
        "twin": suspected_twin(entry),
        "may_score": request.user.has_perm(SCORE, match),
        "has_rounds": match.rounds.exists(),
        "told": history.tell(entry.changes.select_related("user")),
    }
    if editing.may_note(entry, actor(request)):
        context["note_form"] = NoteForm(initial={"note": entry.note})
    if request.user.has_perm(ORGANISE, league):
        context["day_form"] = DayForm(None, league, initial={"day": entry.day})
        context["missed"] = closed_seasons.just_missed(entry)
        context["seats_form"] = SeatsForm(None, league, match)
    return show(request, league, "entry", "matches", **context | forms)


@require_safe
@for_viewers
def detail(request: HttpRequest, league: League, entry_id: int) -> HttpResponse:
    entry = _entry(league, entry_id)
    if entry.deleted and not request.user.has_perm(ORGANISE, league):
        raise Http404
    return _page(request, league, entry)


@require_POST
@for_organisers
@once
def act(request: HttpRequest, league: League, entry_id: int) -> HttpResponse:
    entry, me = _entry(league, entry_id), actor(request)
    carry_out(
        request,
        {
            "exclude": lambda: editing.set_excluded(entry, True, me),
            "include": lambda: editing.set_excluded(entry, False, me),
            "delete": lambda: editing.set_deleted(entry, True, me),
            "restore": lambda: editing.set_deleted(entry, False, me),
            "earlier": lambda: editing.reorder(entry, earlier=True, by=me),
            "later": lambda: editing.reorder(entry, earlier=False, by=me),
        },
    )
    return redirect(entry)


@require_POST
@for_members
@transaction.atomic
def note(request: HttpRequest, league: League, entry_id: int) -> HttpResponse:
    entry, me = _held_entry(league, entry_id), actor(request)
    if not editing.may_note(entry, me):
        raise PermissionDenied(_("Only its players or an organiser can write a match’s note."))
    form = NoteForm(request.POST, initial={"note": entry.note})
    rebase(form)
    if not form.is_valid():
        return _page(request, league, entry, note_form=form)
    editing.set_note(entry, form.cleaned_data["note"], me)
    return redirect(entry)


@require_POST
@for_organisers
@transaction.atomic
def redate(request: HttpRequest, league: League, entry_id: int) -> HttpResponse:
    entry = _held_entry(league, entry_id)
    form = DayForm(request.POST, league, initial={"day": entry.day})
    rebase(form)
    if form.is_valid():
        day = form.cleaned_data["day"]
        season = closed_seasons.touched_by_moving(entry, day)
        with refusals_on(form):
            with closed_seasons.warning(season, accepted(request)):
                editing.redate(entry, day, actor(request))
            return _saved(request, entry)
    return _page(request, league, _entry(league, entry_id), day_form=form)


@require_POST
@for_organisers
@once
@transaction.atomic
def let_in(request: HttpRequest, league: League, entry_id: int) -> HttpResponse:
    entry, form = _held_entry(league, entry_id), Form(request.POST)
    season = closed_seasons.just_missed(entry)
    if season is None:
        return redirect(entry)
    with refusals_on(form):
        with closed_seasons.warning(season if season.closed else None, accepted(request)):
            closed_seasons.let_in(entry, actor(request))
        return _saved(request, entry)
    return _page(request, league, entry, let_in_form=form)


@require_POST
@for_organisers
@transaction.atomic
def reseat(request: HttpRequest, league: League, entry_id: int) -> HttpResponse:
    entry = _held_entry(league, entry_id)
    form = SeatsForm(request.POST, league, entry.match)
    rebase(form)
    if form.is_valid():
        with refusals_on(form), transaction.atomic():
            with closed_seasons.correcting(entry, accepted(request)):
                editing.reseat(entry, form.players(), actor(request))
            return _saved(request, entry)
    return _page(request, league, _entry(league, entry_id), seats_form=form)


def _saved(request: HttpRequest, entry: Entry) -> HttpResponse:
    messages.success(request, _("Saved. The standings and ratings have followed."))
    return redirect(entry)
