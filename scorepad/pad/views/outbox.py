"""Where a device's outbox sends its matches and changes. Each answer carries the fresh sheet."""

import re
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import IntegrityError
from django.http import Http404, HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts.guests import actor, sign_in_guest, signed_in
from games.accounts.models import User
from games.models import Match
from games.permissions import SCORE, WATCH
from games.web.limits import MINUTE, TooOften, limit, limit_creating
from games.web.refusals import Refused
from scorepad.pad.forms import queued
from scorepad.pad.forms.round import RoundForm
from scorepad.pad.forms.start import QueuedStartForm
from scorepad.pad.hands import BadHand
from scorepad.pad.history import authors_of
from scorepad.pad.rounds import Conflict, entry_of
from scorepad.pad.sheet import Sheet
from scorepad.pad.starting import start_pad
from scorepad.pad.writing import require

ROUNDS_A_MINUTE = 120
# A week's matches arrive in one go.
CHANGES_A_MINUTE = 600

Answer = tuple[int, dict[str, Any]]
SEND_AGAIN: Answer = 202, {"again": True}


@require_POST
def start(request: HttpRequest, slug: str) -> JsonResponse:
    if not re.fullmatch(r"[a-z0-9]{12}", slug):
        raise Http404
    limit_creating(request, "pad")
    status, answer = _start(request, slug)
    return JsonResponse(answer, status=status)


@require_POST
def save_change(request: HttpRequest, slug: str) -> JsonResponse:
    match = get_object_or_404(Match, slug=slug, kind=Match.Kind.PAPER).for_one_request()
    status, answer = _carry_out(request, match, CHANGES_A_MINUTE)
    if status != 403 or request.user.has_perm(WATCH, match):
        answer["state"] = Sheet(match, actor(request)).facts()
    return JsonResponse(answer, status=status)


@require_POST
def save_round(request: HttpRequest, slug: str) -> JsonResponse:
    """For rounds alone, with the sheet as a frame, as release 1.0.0 asks for it."""
    match = get_object_or_404(Match, slug=slug).for_one_request()
    status, answer = _carry_out(request, match, ROUNDS_A_MINUTE, rounds_only=True)
    if status != 403:
        html = render_to_string("pad/live.html", Sheet(match, actor(request)).context(), request)
        answer |= {"version": match.version, "html": html}
    return JsonResponse(answer, status=status)


def _refusal(status: int, message: str, seat: int | None = None) -> Answer:
    return status, {"refused": {"message": message, "seat": seat}}


def _start(request: HttpRequest, slug: str) -> Answer:
    form = QueuedStartForm(request.POST)
    try:
        queued.cleaned(form)
        if not (signed_in(request) or form.cleaned_data["league"]):
            # If a new guest and their match came in one answer that was lost, nobody could open it.
            sign_in_guest(request)
            return SEND_AGAIN
        user = actor(request)
        match = start_pad(user, form.start(slug))
    except IntegrityError:
        return SEND_AGAIN  # Another tab sent it at the same instant.
    except PermissionDenied:
        return _refusal(403, _("Sign in as you were when you began this match."))
    except TooOften:
        raise
    except Refused as refusal:
        return _refusal(422, str(refusal))
    return 200, {"saved": {}, "state": Sheet(match, user).facts()}


def _carry_out(request: HttpRequest, match: Match, most: int, rounds_only: bool = False) -> Answer:
    """Saving asks for the right to score itself, under the lock."""
    try:
        user = actor(request)
        limit(f"round:user:{user.pk}", most, MINUTE)
        if rounds_only or request.POST.get("action") not in queued.ACTIONS:
            status, answer = _save_round(
                RoundForm(request.POST, list(match.seats.all())), user, match
            )
        else:
            status, answer = _save_other(queued.ChangeForm(request.POST), user, match)
    except PermissionDenied:
        return _refusal(403, _("You may not score this match now. Ask for a new scoring link."))
    if status != 200:
        # A keeper refuses last of all, when the match in memory has already been changed.
        match.refresh_from_db()
    return status, answer


def _save_other(form: queued.ChangeForm, user: User, match: Match) -> Answer:
    try:
        form.save(user, match)
    except PermissionDenied:
        require(user, SCORE, match)
        return _refusal(422, _("You may score this match, but not end or resume it."))
    except Refused as refusal:
        return _refusal(422, str(refusal))
    return 200, {"saved": {}}


def _save_round(form: RoundForm, user: User, match: Match) -> Answer:
    if not form.is_valid():
        require(user, SCORE, match)
        return 422, {"refused": form.refusal()}
    try:
        change = form.save(user, match)
    except Conflict as conflict:
        round, entry = conflict.round, entry_of(conflict.round)
        writer = match.changes.filter(round_id=round.pk, undone=False).first()
        author = authors_of(match)[writer.user_id] if writer else None
        identity = {"id": round.pk, "number": round.number, "stamp": entry.stamp, "author": author}
        return 409, {"conflict": identity | entry.as_json()}
    except Refused as refusal:
        return _refusal(
            422, str(refusal), refusal.seat_id if isinstance(refusal, BadHand) else None
        )
    return 200, {"saved": {"id": change.round_id, "number": change.round_number}}
