from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.accounts.guests import actor
from games.web.limits import limit_creating
from games.web.views import form_page, posted
from rummy_site.invitations import links


class ReplaceForm(forms.Form):
    invitation = forms.IntegerField()


@never_cache
@form_page
def invitation(request: HttpRequest) -> HttpResponse:
    """For everyone who is in: each of them could as well send a link to a table."""
    actor(request)
    if not settings.RUMMY_INVITED_ONLY:
        return render(request, "invitations/page.html", {"path": reverse("home")})
    form = ReplaceForm(posted(request))
    if form.is_valid():
        limit_creating(request, "invitation")
        links.replace(form.cleaned_data["invitation"])
        messages.success(request, _("The old link no longer works. Here is the new one."))
        return redirect("invitation")
    link = links.current()
    return render(request, "invitations/page.html", {"path": link.path, "link_id": link.pk})
