"""Subscribing to a league's calendar, and the calendar itself."""

from functools import partial
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.guests import actor
from games.accounts.once import once
from games.web.addresses import shared_url
from games.web.limits import MINUTE, limit
from games.web.views import form_page

from ..access import for_viewers
from ..models import League, Member
from ..nights.calendar_file import write_calendar
from ..nights.subscriptions import link_of, subscriber
from .common import show

FETCHES_A_MINUTE = 30


@never_cache
@form_page
@for_viewers
@once
def page(request: HttpRequest, league: League) -> HttpResponse:
    link = link_of(league, actor(request), renew=request.method == "POST")
    is_own = isinstance(link.target, Member)
    if request.method == "POST":
        if is_own:
            messages.success(request, _("The old link no longer works. Here is the new one."))
        return redirect("leagues:calendar", league.slug)
    query = {"language": translation.get_language()}
    path = reverse("leagues:calendar_feed", args=[link.token], query=query)
    webcal = urlsplit(shared_url(request, path))._replace(scheme="webcal").geturl()
    return show(request, league, "calendar", "night", path=path, webcal=webcal, is_own=is_own)


@never_cache
@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    found = subscriber(token)
    if found is None:
        raise Http404
    league, member = found
    limit(f"calendar:{league.pk}:{member.pk if member else ''}", FETCHES_A_MINUTE, MINUTE)
    # A calendar app sends no cookie, so the address says the language.
    language = request.GET.get("language")
    with translation.override(language if language in dict(settings.LANGUAGES) else "en"):
        content = write_calendar(league, member, partial(shared_url, request))
    return HttpResponse(content, "text/calendar; charset=utf-8")
