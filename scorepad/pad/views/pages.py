"""Starting a pad, and the pages that show one."""

from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.accounts.guests import sign_in_guest, signed_in
from games.accounts.once import once
from games.permissions import SCORE
from games.web.limits import limit_creating
from games.web.views import form_page, posted, refusals_on
from scorepad.pad import matches
from scorepad.pad.forms.rules import PadRulesForm
from scorepad.pad.forms.start import StartForm
from scorepad.pad.history import changes_of, describe
from scorepad.pad.recent import Recent
from scorepad.pad.roster import player_named
from scorepad.pad.sharing import is_in_charge, shareable_paths
from scorepad.pad.sheet import Sheet

from .access import permitted_pad

CHANGES_A_PAGE = 100


@form_page
@once
def new(request: HttpRequest) -> HttpResponse:
    recent = Recent(signed_in(request))
    data = posted(request)
    form, rules_form = StartForm(data), PadRulesForm(data, rules=recent.rules)
    if form.is_valid() and rules_form.is_valid():
        with refusals_on(form):
            limit_creating(request, "pad")
            user = sign_in_guest(request)
            with transaction.atomic():
                players = [player_named(user, name) for name in form.names]
                played_on = form.cleaned_data["played_on"]
                match = matches.open_pad(user, players, rules_form.rules, played_on)
            return redirect("pad:result" if "result" in request.POST else "pad:sheet", match.slug)
    context = {"form": form, "rules_form": rules_form, "recent": recent}
    return render(request, "pad/new.html", context)


@never_cache
@require_safe
def sheet(request: HttpRequest, slug: str) -> HttpResponse:
    if "held" in request.GET:
        # Only what the device holds, for someone who has lost the right to the rest.
        return render(request, "pad/sheet.html", {"is_held": True})
    try:
        user, match = permitted_pad(request, slug)
    except Http404:
        # It may be a match that this device has begun, and not sent yet.
        return render(request, "pad/sheet.html", status=404)
    sharing = {"links": shareable_paths(user, match), "in_charge": is_in_charge(user, match)}
    return render(request, "pad/sheet.html", Sheet(match, user).context() | sharing)


@never_cache
@require_safe
def tv(request: HttpRequest, slug: str) -> HttpResponse:
    user, match = permitted_pad(request, slug)
    sharing = {"watch_path": shareable_paths(user, match).get("watch")}
    return render(request, "pad/tv.html", Sheet(match, user).context() | sharing)


@require_safe
def history(request: HttpRequest, slug: str) -> HttpResponse:
    _user, match = permitted_pad(request, slug)
    page = Paginator(changes_of(match), CHANGES_A_PAGE).get_page(request.GET.get("page"))
    lines = describe(match, list(match.seats.select_related("player__merged_into")), page)
    return render(request, "pad/history.html", {"match": match, "page": page, "lines": lines})


@require_POST
def rematch(request: HttpRequest, slug: str) -> HttpResponse:
    user, match = permitted_pad(request, slug, SCORE)
    limit_creating(request, "pad")
    return redirect(matches.rematch(user, match))
