"""What a device fetches so as to keep score alone: the service worker, its shells, and its data."""

import json
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games import keepers
from games.accounts.guests import signed_in
from games.keepers import Offer
from scorepad.pad.recent import recent_versions
from scorepad.pad.sheet import Sheet

from . import shells
from .access import permitted_pad


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """At the top of the site, so that it answers for every page. Each release changes its text."""
    source = f"self.PLAN = {json.dumps(shells.plan())};\n"
    for part in ("js/pad/worker.js", "js/push/worker.js"):
        source += f"importScripts({json.dumps(static(part))});\n"
    return HttpResponse(source, "text/javascript")


@require_safe
def shell(request: HttpRequest, shell: str) -> HttpResponse:
    language = request.GET.get("language", request.LANGUAGE_CODE)
    if shell not in shells.TEMPLATES or language not in dict(settings.LANGUAGES):
        raise Http404
    return HttpResponse(shells.render(shell, language))


@never_cache
@ensure_csrf_cookie
@require_safe
def holdings(request: HttpRequest) -> JsonResponse:
    """The leagues that this user can score for, and the version of each of their recent pads."""
    user = signed_in(request)
    if user is None:
        return JsonResponse({"leagues": [], "versions": {}})
    leagues = [_league(offer) for offer in keepers.plugged_in.offers(user)]
    return JsonResponse({"leagues": leagues, "versions": recent_versions(user)})


@never_cache
@require_safe
def state(request: HttpRequest, slug: str) -> JsonResponse:
    user, match = permitted_pad(request, slug)
    return JsonResponse({"state": Sheet(match, user).facts()})


def _league(offer: Offer) -> dict[str, Any]:
    return {
        "key": offer.key,
        "name": offer.name,
        "rules": offer.rules.as_dict(),
        "players": [{"player": player.pk, "name": player.label} for player in offer.players],
        "canEnd": offer.may_end,
    }
