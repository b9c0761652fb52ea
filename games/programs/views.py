"""The account page's list of tokens."""

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts.models import User
from games.accounts.views import for_accounts
from games.web.forms import NameField
from games.web.limits import limit_creating
from games.web.locks import lock
from games.web.refusals import Refused
from games.web.text import digits

from .tokens import make_token

MOST_TOKENS = 10


class TokenForm(forms.Form):
    name = NameField()


class RevokeForm(forms.Form):
    token = forms.IntegerField()


# Not for a guest, whose things all pass to whoever next signs in on that device.
@require_POST
@for_accounts
def make(request: HttpRequest, user: User) -> HttpResponse:
    form = TokenForm(request.POST)
    if not form.is_valid():
        raise Refused(str(form.errors["name"][0]))
    limit_creating(request, "token")
    name = form.cleaned_data["name"]
    with transaction.atomic():
        lock(user)
        if user.tokens.filter(name=name).exists():
            raise Refused(_("You have a token of that name. Revoke it, or choose another name."))
        if user.tokens.count() >= MOST_TOKENS:
            most = {"most": digits(MOST_TOKENS)}
            raise Refused(_("You can have %(most)s tokens. Revoke one first.") % most)
        secret = make_token(user, name)
    return render(request, "programs/account.html#tokens", {"secret": secret})


@require_POST
@for_accounts
def revoke(request: HttpRequest, user: User) -> HttpResponse:
    limit_creating(request, "revocation")
    form = RevokeForm(request.POST)
    if form.is_valid():
        user.tokens.filter(pk=form.cleaned_data["token"]).delete()
    return render(request, "programs/account.html#tokens", {"revoked": True})
