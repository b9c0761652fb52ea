"""The page behind every secret link. Chat apps open links, so only its button does anything."""

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.web.forms import NameField
from games.web.refusals import Refused

from .guests import has_name, sign_in_guest
from .links import ROLES
from .models import Link


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    link = Link.objects.filter(token=token, revoked=False, role__in=ROLES).first()
    if link is None or link.target is None:
        return render(request, "links/closed.html", status=404)
    role = ROLES[link.role]
    form = forms.Form(request.POST if request.method == "POST" else None)
    if role.needs_name(link) and not has_name(request):
        form.fields["name"] = NameField()
    if form.is_valid():
        try:
            user = sign_in_guest(request, form.cleaned_data.get("name", ""))
            with transaction.atomic():
                return redirect(role.accept(request, link, user))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    return render(request, "links/accept.html", {"role": role, "form": form})
