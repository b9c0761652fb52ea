"""What a pad's own scorers can do about its league, whether or not they are members."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts.guests import actor
from games.permissions import SCORE, permitted_match
from games.web import broadcast
from games.web.refusals import Refused
from games.web.views import form_page, posted, refusals_on
from scorepad.pad import undo
from scorepad.pad.history import title_of

from .. import history
from ..forms.matches import AgreementForm, ReopeningForm
from ..matches import editing
from ..matches.agreement import end_by_agreement, reopen_by_agreement
from ..matches.duplicates import suspected_twin
from ..models import Entry
from .common import carry_out


def _scored_entry(request: HttpRequest, slug: str) -> Entry:
    return get_object_or_404(Entry, match=permitted_match(request, slug, SCORE))


@form_page
def agree(request: HttpRequest, slug: str) -> HttpResponse:
    entry = _scored_entry(request, slug)
    form = AgreementForm(posted(request), list(entry.match.seats.all()))
    if form.is_valid():
        with refusals_on(form, "agreeing"):
            stop = request.POST.get("action") == "stop"
            end_by_agreement(entry, actor(request), form.cleaned_data["agreeing"], stop=stop)
            return redirect(entry.match)
    return render(request, "leagues/agree.html", {"form": form, "match": entry.match})


@form_page
def reopen(request: HttpRequest, slug: str) -> HttpResponse:
    entry = _scored_entry(request, slug)
    match = entry.match
    if not entry.finished:
        return redirect(match)
    form = ReopeningForm(posted(request), list(match.seats.all()))
    if form.is_valid():
        with refusals_on(form, "agreeing"):
            agreeing, change_id = form.cleaned_data["agreeing"], form.cleaned_data["undo"]
            reopen_by_agreement(entry, actor(request), agreeing, change_id=change_id)
            return redirect(match)
    context: dict[str, object] = {"form": form, "match": match}
    if (last := undo.next_undo(match)) and last.kind not in undo.ENDINGS:
        context |= {"last": last, "last_title": title_of(last)}
    return render(request, "leagues/reopen.html", context)


@require_POST
@transaction.atomic
def duplicate(request: HttpRequest, slug: str) -> HttpResponse:
    entry, me = _scored_entry(request, slug), actor(request)
    entry.league.locked(entry.match, entry)
    if suspected_twin(entry) is None:
        raise Refused(_("This match no longer looks like a duplicate."))
    carry_out(
        request,
        {
            "keep": lambda: history.log(entry, "confirmed", me),
            "exclude": lambda: editing.set_excluded(entry, True, me),
        },
    )
    broadcast.changed(entry.match)
    return redirect(entry.match)
