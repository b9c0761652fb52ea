"""The hint button of a live table."""

from asgiref.sync import sync_to_async
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts.guests import actor
from games.accounts.models import User
from games.engine.view import SeatView
from games.live.hints import take_hint, view_to_hint
from games.live.models import Table
from games.live.scene import read_scene
from games.permissions import permitted_match
from games.web.refusals import Refused

from ..analysis.advice import advise
from ..hints import advice_hint, table_hint
from ..thinking import think


@require_POST
async def hint(request: HttpRequest, slug: str) -> HttpResponse:
    """The hint is counted only once it is ready, so one that never arrives costs nothing."""
    table, user, view = await sync_to_async(_look)(request, slug)
    if table.match.rated and "agreed" not in request.POST:
        question = _("Everyone will see that you took a hint, and this match will not be rated.")
        return JsonResponse({"question": question})
    advice = await think(request, advise, view)
    await sync_to_async(_count)(table, user)
    # The page shows the advice. The steps, for other programs, lead to the largest play.
    hints = {"advice": advice_hint(view, advice), "steps": table_hint(view, advice.largest)}
    return JsonResponse({"version": table.position, **hints})


def _look(request: HttpRequest, slug: str) -> tuple[Table, User, SeatView]:
    match = permitted_match(request, slug)
    table = get_object_or_404(Table.objects.select_related("match"), match=match)
    user = actor(request)
    return table, user, view_to_hint(read_scene(table), user)


@transaction.atomic
def _count(table: Table, user: User) -> None:
    _view, position = take_hint(table.pk, user)
    if position != table.position:
        raise Refused(_("The table has changed. Ask again."))
