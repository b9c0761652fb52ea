"""Where a device's outbox sends its rounds. Every answer about a round carries the fresh sheet."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts.guests import actor
from games.accounts.models import User
from games.models import Match
from games.permissions import SCORE
from games.web.limits import MINUTE, limit
from games.web.refusals import Refused
from scorepad.pad.forms.round import RoundForm
from scorepad.pad.hands import BadHand
from scorepad.pad.history import authors_of
from scorepad.pad.rounds import Conflict, entry_of
from scorepad.pad.sheet import Sheet
from scorepad.pad.writing import require

ROUNDS_A_MINUTE = 120


@require_POST
def save_round(request: HttpRequest, slug: str) -> JsonResponse:
    match = get_object_or_404(Match, slug=slug).for_one_request()
    try:
        user = actor(request)
        limit(f"round:user:{user.pk}", ROUNDS_A_MINUTE, MINUTE)
        status, answer = _carry_out(RoundForm(request.POST, list(match.seats.all())), user, match)
    except PermissionDenied:
        message = _("You may not score this match now. Ask for a new scoring link.")
        return JsonResponse({"refused": {"message": message, "seat": None}}, status=403)
    html = render_to_string("pad/live.html", Sheet(match, user).context(), request)
    return JsonResponse(answer | {"version": match.version, "html": html}, status=status)


def _carry_out(form: RoundForm, user: User, match: Match) -> tuple[int, dict[str, Any]]:
    """Saving asks for the right to score itself, under the lock."""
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
        seat = refusal.seat_id if isinstance(refusal, BadHand) else None
        return 422, {"refused": {"message": str(refusal), "seat": seat}}
    return 200, {"saved": {"id": change.round_id, "number": change.round_number}}
