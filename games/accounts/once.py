"""A creating form that is sent twice makes one thing, and both answers lead to it."""

import hashlib
import json
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Concatenate, ParamSpec

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone

from games.web.refusals import Refused

from .guests import resume_guest, signed_in
from .models import Receipt

P = ParamSpec("P")
View = Callable[Concatenate[HttpRequest, P], HttpResponse]

# After this long, sending a form again is no accident.
REMEMBERED = timedelta(minutes=30)


def once(view: View[P]) -> View[P]:
    """For a view whose form has `{% once %}`, and that redirects when it has made its thing."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if not request.POST.get("once"):
            return view(request, *args, **kwargs)
        key = _key(request)
        Receipt.objects.filter(made_at__lt=timezone.now() - REMEMBERED).delete()
        with transaction.atomic():
            # The key is unique, so a second post waits here until the first has committed.
            receipt, is_new = Receipt.objects.get_or_create(key=key)
            if not is_new:
                return _answer_again(request, receipt)
            try:
                response = view(request, *args, **kwargs)
            except Refused as error:
                # Not raised in the transaction, which may hold a new guest and their session.
                refusal = error
                receipt.delete()
            else:
                _keep(receipt, request, response)
                return response
        raise refusal

    return guarded


def _key(request: HttpRequest) -> str:
    """The same browser, form and values. The CSRF secret tells a browser that has no session."""
    values = sorted(item for item in request.POST.lists() if item[0] != "csrfmiddlewaretoken")
    sent = [request.META.get("CSRF_COOKIE"), request.get_full_path(), values]
    digest = hashlib.sha256(json.dumps(sent).encode())
    for file in request.FILES.values():
        for chunk in file.chunks():  # type: ignore[union-attr]
            digest.update(chunk)
        file.seek(0)  # type: ignore[union-attr]
    return digest.hexdigest()


def _keep(receipt: Receipt, request: HttpRequest, response: HttpResponse) -> None:
    if isinstance(response, HttpResponseRedirect):
        receipt.address, receipt.user = response.url, signed_in(request)
        receipt.save()
    else:
        receipt.delete()


def _answer_again(request: HttpRequest, receipt: Receipt) -> HttpResponse:
    # A first-time visitor's browser keeps only the last answer's cookie.
    if not signed_in(request) and receipt.user and receipt.user.is_guest:
        resume_guest(request, receipt.user)
    return HttpResponseRedirect(receipt.address)
