"""The page where a code is typed, and the answer that keeps a shown code alive."""

from django.core.exceptions import BadRequest
from django.core.signing import BadSignature
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from games.accounts.guests import actor, has_name, sign_in_guest
from games.accounts.links import ROLES
from games.accounts.once import once
from games.web.views import form_page, posted, refusals_on

from . import transfers
from .forms import CodeForm
from .guessing import limited, one_guess
from .issuing import code_for, find
from .spelling import spaced
from .tickets import read_ticket


@sensitive_post_parameters()
@never_cache
@form_page
@limited
def enter(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request))
    if form.is_valid():
        with refusals_on(form, "code"), one_guess(request):
            return _follow(request, form.cleaned_data["code"])
    return render(request, "codes/enter.html", {"form": form})


@once
def _follow(request: HttpRequest, text: str) -> HttpResponse:
    code = find(text)
    if code.guest:
        transfers.ask(request, code, code.guest)
        return redirect("codes:arrive")
    assert code.link
    # A guest before any name is asked for: a closed server may keep strangers from the link.
    role, user = ROLES[code.link.role], sign_in_guest(request)
    if role.needs_name(code.link) and not has_name(request):
        return redirect(code.link.path)
    with transaction.atomic():
        address = role.accept(request, code.link, user)
    return redirect(code.page or address)


@sensitive_post_parameters()
@require_POST
@limited
def current(request: HttpRequest) -> JsonResponse:
    """What static/js/short-code.js is to show."""
    user = actor(request)
    if ticket := request.POST.get("ticket"):
        try:
            link, page = read_ticket(ticket)
        except BadSignature:
            raise BadRequest("No page gave out that ticket.") from None
        if link is None or not link.is_open:
            return JsonResponse({"note": _("This link has been replaced. Reload the page.")})
        return JsonResponse({"code": spaced(code_for(link=link, page=page).text)})
    if not user.is_guest or transfers.asked_of(user):
        return JsonResponse({"reload": True})
    return JsonResponse({"code": spaced(code_for(guest=user).text)})
