"""Decorators for views under /leagues/<slug>/. The view gets the league in place of the slug."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _

from .models import League
from .permissions import LOOK, ORGANISE, PLAY

View = Callable[..., HttpResponseBase]


def _requiring(permission: str) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, slug: str, **route: Any) -> HttpResponseBase:
            league = get_object_or_404(League, slug=slug)
            if request.user.has_perm(permission, league):
                return view(request, league, **route)
            if league.organisers.filter(pk=request.user.pk or 0).exists():
                return ask_for_account(request, league.get_absolute_url())
            raise PermissionDenied

        return guarded

    return decorate


for_viewers = _requiring(LOOK)
for_members = _requiring(PLAY)
for_organisers = _requiring(ORGANISE)


def ask_for_account(request: HttpRequest, then: str) -> HttpResponse:
    messages.info(
        request, _("An organiser needs an account, so that a lost phone does not lose the league.")
    )
    return redirect_to_login(then, reverse("accounts:sign_up"))
