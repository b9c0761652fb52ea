"""A transfer's two pages: `offer` on the first device, and `arrive` on the second."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from games.accounts.guests import actor, signed_in
from games.web.views import form_page, is_htmx

from . import transfers
from .forms import AnswerForm
from .guessing import limited
from .models import Transfer


@never_cache
@require_safe
@limited
def offer(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    transfer = transfers.asked_of(user) if user and user.is_guest else None
    if transfer is None:
        return render(request, "codes/offer.html")
    context = {"transfer": transfer, "nearby": transfers.is_nearby(request, transfer)}
    return render(request, "codes/confirm.html", context)


@require_POST
@limited
def answer(request: HttpRequest) -> HttpResponse:
    guest, form = actor(request), AnswerForm(request.POST)
    if not form.is_valid():
        raise BadRequest("No such transfer.")
    if form.cleaned_data["allow"]:
        transfers.allow(request, guest, form.cleaned_data["transfer"])
        messages.success(request, _("Now finish on the other device. This one keeps your games."))
        return redirect("home")
    transfers.refuse(guest, form.cleaned_data["transfer"])
    messages.info(request, _("That device was not let in, and its code is used up."))
    return redirect("codes:offer")


@require_POST
@limited
def sign_out_others(request: HttpRequest) -> HttpResponse:
    transfers.sign_out_others(request, actor(request))
    messages.success(request, _("Your games are now open on this device only."))
    return redirect("accounts:profile")


@never_cache
@form_page
@limited
def arrive(request: HttpRequest) -> HttpResponse:
    transfer = transfers.asked_by(request)
    stage = transfer.stage if transfer else ""
    if is_htmx(request):
        is_waiting = stage == Transfer.Stage.ASKED
        return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()
    if transfer and transfer.guest == signed_in(request):
        return redirect("home")
    if transfer and request.method == "POST":
        transfers.finish(request, transfer)
        messages.success(request, _("Your games are now on both devices."))
        return redirect("home")
    return render(request, "codes/arrive.html", {"transfer": transfer, "stage": stage})
