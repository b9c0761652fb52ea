"""/healthz/seen: how a request looked when it reached the server, after any proxy."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, JsonResponse
from django.utils.crypto import salted_hmac
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.web.addresses import shared_url
from games.web.limits import MINUTE, limit, network_of

ASKS_A_MINUTE = 300


class Seen(NamedTuple):
    installation: str
    visitor: str
    is_secure: bool
    is_forwarded: bool
    links_begin: str
    https_only: bool
    sends_mail: bool


def installation() -> str:
    """A name for this data folder's key, from which the key cannot be worked out."""
    return salted_hmac("checkup", "installation", algorithm="sha256").hexdigest()[:12]


@never_cache
@require_safe
def seen(request: HttpRequest) -> JsonResponse:
    limit(f"seen:{network_of(request)}", ASKS_A_MINUTE, MINUTE)
    facts = Seen(
        installation=installation(),
        visitor=request.META.get("REMOTE_ADDR", ""),
        is_secure=request.is_secure(),
        is_forwarded="X-Forwarded-For" in request.headers,
        links_begin=shared_url(request, "/").removesuffix("/"),
        https_only=settings.RUMMY_HTTPS_ONLY,
        sends_mail=settings.RUMMY_MAIL,
    )
    return JsonResponse(facts._asdict())
