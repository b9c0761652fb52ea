"""A league's page for bringing things in and taking them out."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.accounts.guests import actor
from games.accounts.links import links_to, replace_link
from games.accounts.once import once
from games.web.limits import limit_creating
from games.web.views import refusals_on
from scorepad.leagues.access import for_members, for_organisers
from scorepad.leagues.models import League

from ..exporting.feed import FEED_ROLE, feed_link
from ..forms import UploadForm
from ..importing import jobs
from ..importing.mappings import remembered
from ..importing.plan import digest_of
from ..models import Import, Upload


@for_members
@require_safe
def page(request: HttpRequest, league: League) -> HttpResponse:
    jobs.clear_abandoned()
    return _page(request, league, UploadForm())


@for_organisers
@require_POST
@once
def upload(request: HttpRequest, league: League) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES)
    with refusals_on(form):
        limit_creating(request, "import")
    if not form.is_valid():
        return _page(request, league, form)
    user, (name, content) = actor(request), form.named_content()
    last = league.imports.filter(state=Import.State.DONE).first()
    carried = {
        "lowest_wins": last and last.choices.get("lowest_wins"),
        "remembered": remembered(league),
    }
    choices = {name: value for name, value in carried.items() if value}
    with transaction.atomic():
        league.locked()
        league.imports.filter(state=Import.State.DRAFT, user=user).delete()
        batch = Import.objects.create(
            league=league, user=user, file_name=name, digest=digest_of(content), choices=choices
        )
        Upload.objects.create(batch=batch, content=content)
    return redirect("exchange:preview", league.slug, batch.pk)


@for_organisers
@require_POST
def set_feed(request: HttpRequest, league: League) -> HttpResponse:
    if "close" in request.POST:
        links_to(league).filter(role=FEED_ROLE).update(revoked=True)
    else:
        replace_link(league, FEED_ROLE)
    return redirect(reverse("exchange:league", args=[league.slug], fragment="site"))


def _page(request: HttpRequest, league: League, form: UploadForm) -> HttpResponse:
    link = feed_link(league)
    listed = (Import.State.DRAFT, Import.State.RUNNING, Import.State.DONE)
    context = {
        "league": league,
        "tab": "exchange",
        "form": form,
        "imports": league.imports.filter(state__in=listed).select_related("user").defer("aliases"),
        "seasons": league.seasons.all(),
        "feed_path": link and reverse("exchange:feed", args=[link.token]),
    }
    return render(request, "exchange/league.html", context)
