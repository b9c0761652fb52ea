from typing import Any, TypeVar

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts.guests import actor, sign_in_guest, signed_in
from games.accounts.once import once
from games.web.consumers import field
from games.web.limits import limit_creating
from games.web.refusals import Refused
from games.web.rules_form import LENGTH_WORDING
from games.web.text import isolate
from games.web.views import came_from

from . import blocking, challenges, listing, people, search

T = TypeVar("T")


def ways_to_play(request: HttpRequest) -> dict[str, Any]:
    """What `/play/` shows of all this."""
    user = signed_in(request)
    context: dict[str, Any] = {"lengths": LENGTH_WORDING}
    if settings.RUMMY_TABLE_LIST:
        context["offers"] = listing.list_html(listing.open_to(request.user.pk, listing.offers()))
    if user:
        known, waiting = people.known_people(user), challenges.waiting_for(user)
        met = [*(challenge.challenger for challenge in waiting), *known]
        context |= {
            "people": known,
            "challenges": waiting,
            "blockable": list({player.user_id: player for player in met}.values()),
            "blocks": list(user.blocks.order_by("name", "pk")),
        }
    return context


@require_POST
@once
def find(request: HttpRequest) -> HttpResponse:
    length = request.POST.get("length", "1")
    if length not in LENGTH_WORDING:
        raise Refused(_("Choose how long a game you want."))
    limit_creating(request, "table")
    return redirect(search.find(sign_in_guest(request), int(length)))


@require_POST
@once
def sit(request: HttpRequest) -> HttpResponse:
    slug = _posted(request, "table", str)
    limit_creating(request, "seat")
    return redirect(listing.sit(slug, sign_in_guest(request)))


@require_POST
def challenge(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    limit_creating(request, "table")
    return redirect(challenges.challenge(user, _posted(request, "player", int)))


@require_POST
def answer(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    limit_creating(request, "answer")
    if "accept" in request.POST:
        return redirect(challenges.accept(user, _posted(request, "accept", str)))
    challenges.decline(user, _posted(request, "decline", str))
    messages.success(request, _("You have declined the challenge."))
    return _back(request)


@require_POST
def block(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    limit_creating(request, "block")
    name = isolate(blocking.block(user, _posted(request, "player", int)).name)
    messages.success(request, _("%(name)s is blocked, and is not told.") % {"name": name})
    return _back(request)


@require_POST
def unblock(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    limit_creating(request, "block")
    blocking.unblock(user, _posted(request, "block", int))
    messages.success(request, _("You can be seated together again."))
    return _back(request)


def _posted(request: HttpRequest, name: str, kind: type[T]) -> T:
    return field(request.POST.dict(), name, kind)


def _back(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(came_from(request) or reverse("live:new"))
