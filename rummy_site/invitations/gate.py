"""What a stranger may reach on a closed server. A new route or socket is closed until listed."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.web.consumers import NO_ACCESS
from games.web.views import is_htmx, plain_answer
from rummy_site.gateway import Application, Receive, Scope, Send
from rummy_site.invitations.links import is_from_before_replacing

WAYS_IN = {
    *("accounts:sign_in", "accounts:sign_out", "admin:index", "admin:login"),
    *("accounts:reset", "accounts:reset_sent", "accounts:reset_confirm"),
    *("codes:enter", "codes:arrive"),
}
# Programs fetch these with no cookie, and the address is itself the secret.
FEEDS = {"exchange:feed", "leagues:calendar_feed"}
HOLDING_NO_DATA = {
    *("healthz", "seen", "set_language", "javascript-catalog", "manifest", "favicon.ico"),
    *("pad:worker", "pad:shell", "pad:device"),
}
OPEN = WAYS_IN | FEEDS | HOLDING_NO_DATA
# The device keeps what these could not send, and shows the reason.
OUTBOX = {"pad:start", "pad:changes"}


class InvitedOnlyMiddleware(MiddlewareMixin):
    def process_view(
        self, request: HttpRequest, view: Any, args: Any, kwargs: dict[str, Any]
    ) -> HttpResponse | None:
        if not settings.RUMMY_INVITED_ONLY:
            return None
        assert request.resolver_match is not None
        route = request.resolver_match.view_name
        if route in OPEN or request.user.is_authenticated:
            return None
        is_link = route == "accounts:link"
        if is_link and not is_from_before_replacing(kwargs["token"]):
            return None
        reason = _("This site is for invited players. Sign in, or open your invitation.")
        if route in OUTBOX:
            return JsonResponse({"refused": {"message": reason}}, status=403)
        if is_htmx(request):
            return plain_answer(reason, 403)
        return render(request, "invitations/stranger.html", {"came_by_link": is_link}, status=403)


def invited_only(inner: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        if not settings.RUMMY_INVITED_ONLY or scope["user"].is_authenticated:
            await inner(scope, receive, send)
            return
        # A page learns the code only from a socket that was accepted. It then reloads.
        await receive()
        await send({"type": "websocket.accept"})
        await send({"type": "websocket.close", "code": NO_ACCESS})

    return application
