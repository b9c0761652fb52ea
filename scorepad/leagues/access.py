"""Decorators for views under /leagues/<slug>/. The view gets the league in place of the slug."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts.guests import signed_in
from games.accounts.links import why_shut_out
from games.web.refusals import Refused

from .models import League, Night
from .permissions import LOOK, ORGANISE, PLAY

View = Callable[..., HttpResponseBase]


def _requiring(permission: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **route: Any) -> HttpResponseBase:
            league = get_object_or_404(League, slug=slug).for_one_request()
            if request.user.has_perm(permission, league):
                try:
                    return view(request, league, **route)
                except Night.DoesNotExist:
                    return _cancelled(request, league)
            if league.organisers.filter(pk=request.user.pk or 0).exists():
                return ask_for_account(request, league.get_absolute_url())
            raise PermissionDenied(_why_not(request, league, permission))

        return guarded

    return decorate


def _cancelled(request: HttpRequest, league: League) -> HttpResponse:
    """Calendars, reminders and open pages all go on pointing at a night that was called off."""
    if request.method == "POST":
        raise Refused(_("That club night or competition has been cancelled."))
    return render(request, "leagues/cancelled.html", {"league": league, "tab": "night"}, status=404)


def _why_not(request: HttpRequest, league: League, permission: str) -> str:
    user = signed_in(request)
    if user is None:
        return ""
    if not user.has_perm(LOOK, league):
        return why_shut_out(user, league) or _(
            "You have no name in this league. If you had one, an organiser has removed it,"
            " disconnected it or moved it to another phone. The invitation link lets you ask again."
        )
    if permission == ORGANISE:
        return _("Only the league’s organisers can do that.")
    return _("You can follow this league, but only its playing members can do that.")


for_viewers = _requiring(LOOK)
for_members = _requiring(PLAY)
for_organisers = _requiring(ORGANISE)


def ask_for_account(request: HttpRequest, then: str) -> HttpResponse:
    messages.info(
        request, _("An organiser needs an account, so that a lost phone does not lose the league.")
    )
    return redirect_to_login(then, reverse("accounts:sign_up"))
