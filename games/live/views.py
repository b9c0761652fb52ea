from contextlib import suppress

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.accounts.guests import actor, has_name, sign_in_guest, signed_in
from games.accounts.links import link_for, replace_link
from games.accounts.models import Level, User
from games.accounts.once import once
from games.engine.cards import MIN_PLAYERS, sort_hand
from games.engine.rules import Rules
from games.opponents import OPPONENTS, progress
from games.permissions import JOIN_ROLE, TV_ROLE, WATCH_ROLE, permitted_match
from games.web.limits import limit_creating
from games.web.refusals import Refused
from games.web.rules_form import RulesForm
from games.web.text import tidy
from games.web.views import form_page, posted, refusals_on

from . import seat_links, seating, tables
from .finding.views import ways_to_play
from .forms import NewTableForm
from .frames import Viewer, is_just_dealt, quick_parts
from .handover import last_departure
from .hosting import check_host, is_host, person_in
from .models import Table
from .panels import panels_html
from .scene import Scene, read_scene
from .writes import changing

SHARED_ROLES = (JOIN_ROLE, WATCH_ROLE, TV_ROLE)


@form_page
def new_table(request: HttpRequest) -> HttpResponse:
    data = posted(request)
    form, rules_form = NewTableForm(data, asks_name=not has_name(request)), RulesForm(data)
    if form.is_valid() and rules_form.is_valid():
        with refusals_on(form):
            return _open_lobby(request, form, rules_form.rules)
    context = {
        "form": form,
        "rules_form": rules_form,
        "computer_rules": RulesForm(rules=Rules(rounds=1), auto_id="computer_%s"),
        "opponents": OPPONENTS,
        "ladder": progress(request.user),
        "with_friends": form.is_bound or "friends" in request.GET,
        **ways_to_play(request),
    }
    return render(request, "live/new.html", context)


@once
def _open_lobby(request: HttpRequest, form: NewTableForm, rules: Rules) -> HttpResponse:
    limit_creating(request, "table")
    user = sign_in_guest(request, form.cleaned_data.get("name", ""))
    with transaction.atomic():
        table = tables.open_table(user, rules, size=form.cleaned_data["size"], options=form.options)
        seating.join(table.pk, user)
    return redirect(table)


@require_POST
@once
def against_the_computer(request: HttpRequest) -> HttpResponse:
    rules_form = RulesForm(request.POST)
    for name, errors in rules_form.errors.items():
        raise Refused(f"{rules_form[name].label}: {errors[0]}")
    limit_creating(request, "table")
    user = sign_in_guest(request)
    with transaction.atomic():
        options = _options_after(request.POST.get("after", ""), user)
        table = tables.open_table(user, rules_form.rules, size=MIN_PLAYERS, options=options)
        seating.join(table.pk, user)
        seating.add_bot(table.pk, user, request.POST.get("level", Level.BEGINNER))
        tables.start(table.pk, user)
    return redirect(table)


def _options_after(slug: str, user: User) -> tables.Options:
    """The next match up the ladder keeps the clock and the help of the one that led to it."""
    earlier = Table.objects.filter(match__slug=tidy(slug), match__seats__holder=user).first()
    return tables.Options.of(earlier) if earlier else tables.Options(hints=True)


@never_cache
@require_safe
def table_page(request: HttpRequest, slug: str, tv: bool = False) -> HttpResponse:
    try:
        scene, user = _visit(request, slug)
    except NoTable:
        return redirect("games:match", slug)
    except Http404:
        own = Table.objects.filter(match__seats__holder=request.user.pk or 0)
        if went_on := own.filter(took_over=slug).first():
            return redirect(went_on)
        return render(request, "live/closed.html", status=404)
    except PermissionDenied:
        visitor, table = signed_in(request), Table.objects.filter(match__slug=slug).first()
        if visitor and table and (departure := last_departure(table.pk, visitor)):
            return render(request, "live/unseated.html", {"departure": departure}, status=403)
        raise
    viewer = Viewer(user, tv)
    view = viewer.view(scene)
    context = {
        "slug": slug,
        "version": scene.table.version,
        "melds": view.table if view else (),
        "hand": sort_hand(view.hand) if view and view.seat is not None else None,
        "waiting": scene.waiting,
        "playing": scene.playing,
        "among_strangers": scene.table.among_strangers,
        "just_dealt": is_just_dealt(scene, view),
        "unread": viewer.has_unread(scene),
        "panels": panels_html(request, scene, viewer, for_page=True),
        **quick_parts(scene, viewer),
    }
    return render(request, "live/tv.html" if tv else "live/table.html", context)


@require_POST
def close(request: HttpRequest, slug: str) -> HttpResponse:
    # A second tap finds it gone, which is what was asked for.
    with suppress(Http404, Table.DoesNotExist):
        scene, user = _visit(request, slug)
        seating.close(scene.table.pk, user)
        if scene.table.starts_itself:
            return redirect("live:new")
        messages.success(request, _("The table is closed."))
    return redirect("home")


@never_cache
@require_http_methods(["GET", "POST"])
def shared_link(request: HttpRequest, slug: str, role: str) -> HttpResponse:
    """Show the link to join, to watch or for a TV. The host may POST to replace it."""
    scene, user = _visit(request, slug)
    hosting = is_host(scene, user)
    if role not in SHARED_ROLES:
        raise Http404
    if not (hosting or scene.held_by(user.pk)):
        raise PermissionDenied
    if request.method == "POST":
        with changing(scene.table.pk) as scene:
            check_host(scene, user)
            replace_link(scene.table.match, role)
    link = link_for(scene.table.match, role)
    return render(request, "live/link.html", {"link": link, "may_replace": hosting})


@never_cache
@require_http_methods(["GET", "POST"])
def seat_link(request: HttpRequest, slug: str, seat_id: int) -> HttpResponse:
    """Show a player their own seat's link. They, or the host, may POST for a new one."""
    scene, user = _visit(request, slug)
    sitter = person_in(scene, seat_id)
    if request.method == "POST":
        link = seat_links.reissue_link(scene.table.pk, user, seat_id)
    elif sitter.holder_id == user.pk:
        link = link_for(scene.table.match.seats.get(pk=seat_id), seat_links.SEAT_ROLE)
    else:
        raise PermissionDenied
    context = {"link": link, "sitter": sitter, "may_replace": sitter.holder_id == user.pk}
    return render(request, "live/link.html", context)


class NoTable(Http404):
    """The match was imported or played with real cards."""


def _visit(request: HttpRequest, slug: str) -> tuple[Scene, User]:
    match = permitted_match(request, slug)
    table = Table.objects.select_related("match").filter(match=match).first()
    if table is None:
        raise NoTable
    return read_scene(table), actor(request)
