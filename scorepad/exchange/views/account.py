"""Downloading one's own data, and deleting the account."""

from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from games.accounts.guests import actor
from games.web.limits import HOUR, limit
from games.web.views import attachment, posted
from scorepad.leagues.organising import organised_alone

from .. import apart
from ..forms import DeleteAccountForm
from ..personal import data
from ..personal.deletion import delete_account
from .downloads import DOWNLOADS_AN_HOUR


@login_required
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    limit(f"download:{user.pk}", DOWNLOADS_AN_HOUR, HOUR)
    content = apart.answer(data.write_own_data, user, small=data.is_small(user))
    return attachment(content, "application/json", "carousel-rummy-my-data.json")


@sensitive_post_parameters()
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    user = actor(request)
    alone = list(organised_alone(user))
    form = DeleteAccountForm(user, posted(request), organises_alone=bool(alone))
    if form.is_valid():
        delete_account(user)
        logout(request)
        messages.success(request, _("Your account has been deleted."))
        return redirect("home")
    return render(request, "exchange/delete_account.html", {"form": form, "alone": alone})
