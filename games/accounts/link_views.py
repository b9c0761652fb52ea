"""The page behind every secret link. Chat apps open links, so only its button does anything."""

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.web.forms import NameField
from games.web.views import form_page, posted, refusals_on

from .guests import has_name, sign_in_guest
from .links import ROLES, find_link


@never_cache
@form_page
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    link = find_link(token, *ROLES)
    if link is None:
        return render(request, "links/closed.html", status=404)
    role = ROLES[link.role]
    form = forms.Form(posted(request))
    if role.needs_name(link) and not has_name(request):
        form.fields["name"] = NameField()
        form.fields["name"].widget.attrs["autofocus"] = True
    if form.is_valid():
        with refusals_on(form):
            user = sign_in_guest(request, form.cleaned_data.get("name", ""))
            with transaction.atomic():
                return redirect(role.accept(request, link, user))
    return render(request, "links/accept.html", {"role": role, "form": form})
