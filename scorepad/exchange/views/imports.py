"""One import: its preview, its progress, and undoing it."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from games.accounts.guests import actor
from games.web.locks import lock
from games.web.refusals import Refused
from games.web.views import is_htmx
from scorepad.leagues import history
from scorepad.leagues.access import for_organisers
from scorepad.leagues.models import League
from scorepad.leagues.permissions import ORGANISE

from .. import apart, controls
from ..exporting.files import is_small
from ..forms import ChoiceForm, UploadForm
from ..importing import jobs, undoing
from ..importing.decisions import Decisions
from ..importing.preview import preview_of
from ..models import Import
from ..reading.understood import Ambiguous

SMALL_BYTES = 12_000
EDITS_SHOWN = 200


def _is_small(league: League, content: bytes) -> bool:
    # A workbook is packed, so its size says little.
    return len(content) < SMALL_BYTES and not content.startswith(b"PK") and is_small(league)


@for_organisers
def preview(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    batch = get_object_or_404(Import, league=league, pk=pk)
    if batch.state != Import.State.DRAFT:
        address = batch.get_absolute_url()
        return HttpResponseClientRedirect(address) if is_htmx(request) else redirect(address)
    if request.method == "POST":
        form = ChoiceForm(request.POST)
        for errors in form.errors.values():
            raise Refused(str(errors[0]))
        draft = league.imports.filter(pk=pk, state=Import.State.DRAFT)
        with transaction.atomic():
            lock(batch)
            draft.update(choices=form.applied_to(batch.choices), revision=F("revision") + 1)
        batch.refresh_from_db()
    template = "exchange/preview.html" + ("#preview" if is_htmx(request) else "")
    return render(request, template, _preview_context(league, batch))


def _preview_context(league: League, batch: Import) -> dict[str, Any]:
    content, decisions = jobs.content_of(batch), Decisions(**batch.choices)
    shown = apart.answer(preview_of, league, content, decisions, small=_is_small(league, content))
    reading = shown.reading
    return {
        "league": league,
        "tab": "exchange",
        "batch": batch,
        "decisions": decisions,
        "preview": shown,
        "problem": reading.problem,
        "asking": isinstance(reading.problem, Ambiguous),
        "questions": controls.questions(shown),
        "main_controls": controls.main_controls(shown, decisions, league),
        "reading_controls": controls.reading_controls(shown, decisions),
        "sheet": controls.sheet_of(reading),
        "names": controls.name_controls(shown.people, league),
        "changes": [(change, controls.verdict_control(change)) for change in shown.changes],
        "pasted": None if batch.file_name else UploadForm(initial={"cells": content.decode()[:-1]}),
    }


@for_organisers
@require_POST
def confirm(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    batch = get_object_or_404(Import, league=league, pk=pk)
    if batch.state != Import.State.DRAFT:
        return redirect(batch)
    try:
        if request.POST.get("revision") != str(batch.revision):
            raise Refused(_("The preview has changed. Check it, then import."))
        jobs.clear_abandoned()
        small = _is_small(league, jobs.content_of(batch))
        jobs.claim(batch)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("exchange:preview", league.slug, pk)
    jobs.start(jobs.import_upload, pk, small=small)
    return redirect(batch)


@for_organisers
@require_POST
def discard(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    league.imports.filter(pk=pk, state=Import.State.DRAFT).delete()
    return redirect("exchange:league", league.slug)


@require_safe
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    """Outside the league's address: a league being restored has no organiser yet."""
    batch = get_object_or_404(Import, pk=pk)
    organises = batch.league is not None and request.user.has_perm(ORGANISE, batch.league)
    if not organises and not (batch.founds_league and batch.user == request.user):
        raise PermissionDenied
    if batch.state == Import.State.DRAFT and batch.league:
        return redirect("exchange:preview", batch.league.slug, pk)
    if batch.beat_at and not batch.is_at_work:
        jobs.clear_abandoned()
        batch.refresh_from_db()
    working = batch.is_at_work and batch.state not in undoing.ENDED
    if is_htmx(request) and not working:
        return HttpResponseClientRefresh()
    template = "exchange/progress.html" + ("#progress" if is_htmx(request) else "")
    return render(request, template, {"batch": batch, "league": batch.league, "working": working})


@for_organisers
def undo(request: HttpRequest, league: League, pk: int) -> HttpResponse:
    batch = get_object_or_404(Import, league=league, pk=pk)
    if batch.state != Import.State.DONE:
        return redirect(batch)
    if request.method == "POST":
        try:
            undoing.withdraw(batch, league, request.POST.get("seen", ""), actor(request))
        except Refused as refusal:
            messages.error(request, str(refusal))
            return redirect("exchange:undo", league.slug, pk)
        jobs.start(undoing.clear, pk, small=is_small(league))
        messages.success(request, _("The import has been undone."))
        return redirect("exchange:league", league.slug)
    edits = undoing.later_edits(batch)
    context = {
        "league": league,
        "tab": "exchange",
        "batch": batch,
        "seen": edits.token,
        "edits": history.tell(edits.changes[:EDITS_SHOWN]),
        "corrections": edits.corrections[:EDITS_SHOWN],
        "not_shown": len(edits.changes[EDITS_SHOWN:]) + len(edits.corrections[EDITS_SHOWN:]),
    }
    return render(request, "exchange/undo.html", context)
