"""The list of members, an organiser's page for each, and saying which name is one's own."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.accounts.guests import actor
from games.accounts.links import roles_of
from games.accounts.once import once
from games.web.edits import rebase
from games.web.views import form_page, posted, refusals_on

from ..access import for_organisers, for_viewers
from ..forms.people import AddMembersForm, ClaimForm, JoinForm, MemberForm, MergeForm
from ..models import Claim, League
from ..people import claims, members, merges
from ..people.spellings import player_ids
from ..permissions import INVITE_LINK, ORGANISE, PLAY
from .common import carry_out, edits_league, show


def _list(request: HttpRequest, league: League, form: AddMembersForm) -> HttpResponse:
    people = list(league.members.people())
    waiting = Claim.objects.filter(member__league=league).select_related("user", "member__player")
    context = {
        "active": [member for member in people if not member.retired],
        "retired": [member for member in people if member.retired],
        "organiser_ids": set(league.organisers.values_list("pk", flat=True)),
        "claims": waiting,
    }
    return show(request, league, "members", "members", form=form, **context)


@require_safe
@for_viewers
def index(request: HttpRequest, league: League) -> HttpResponse:
    return _list(request, league, AddMembersForm())


@require_POST
@for_organisers
@once
def add(request: HttpRequest, league: League) -> HttpResponse:
    form = AddMembersForm(request.POST)
    if form.is_valid():
        with refusals_on(form, "names"), transaction.atomic():
            for name in form.cleaned_data["names"]:
                members.add_member(league, name)
            return redirect("leagues:members", league.slug)
    return _list(request, league, form)


@form_page
@for_organisers
def edit(request: HttpRequest, league: League, member_id: int) -> HttpResponseBase:
    # A merge takes its own locks, as the league's tables come before the league.
    view = _edit if "kept" in request.POST else edits_league(_edit)
    return view(request, league, member_id=member_id)


def _edit(request: HttpRequest, league: League, member_id: int) -> HttpResponse:
    member, me = get_object_or_404(league.members.people(), pk=member_id), actor(request)
    merging = "kept" in request.POST
    initial = {"name": member.name, "pinned_table": member.pinned_table}
    form = MemberForm(None if merging else posted(request), initial=initial)
    rebase(form)
    merge_form = MergeForm(request.POST if merging else None, member)
    if form.is_valid():
        with refusals_on(form, "name"):
            members.rename(member, form.cleaned_data["name"], me)
            members.pin(member, form.cleaned_data["pinned_table"])
            return redirect("leagues:members", league.slug)
    if merge_form.is_valid():
        with refusals_on(merge_form, "kept"):
            kept = merge_form.cleaned_data["kept"]
            merges.merge(member, kept, me)
            messages.success(
                request, _("The two names are now one person. You can undo that here.")
            )
            return redirect("leagues:member", league.slug, kept.pk)
    spellings = league.members.filter(player__in=player_ids(member)).exclude(pk=member.pk)
    context = {
        "form": form,
        "merge_form": merge_form,
        "spellings": spellings,
        "has_history": members.has_history(member),
    }
    return show(request, league, "member", "members", member=member, **context)


@require_POST
@for_organisers
def act(request: HttpRequest, league: League, member_id: int) -> HttpResponse:
    member = get_object_or_404(league.members.filter(hidden=False), pk=member_id)
    me = actor(request)
    carry_out(
        request,
        {
            "retire": lambda: members.set_retired(member, True, me),
            "return": lambda: members.set_retired(member, False, me),
            "remove": lambda: members.remove_member(member),
            "release": lambda: claims.release(member.person, me),
            "unmerge": lambda: merges.unmerge(member, me),
        },
    )
    return redirect("leagues:members", league.slug)


@require_POST
@for_organisers
def decide(request: HttpRequest, league: League, claim_id: int) -> HttpResponse:
    claim = get_object_or_404(Claim, member__league=league, pk=claim_id)
    carry_out(
        request,
        {
            "accept": lambda: claims.accept(claim, actor(request)),
            "refuse": lambda: claims.refuse(claim),
        },
    )
    return redirect("leagues:members", league.slug)


@form_page
@for_viewers
@once
def join(request: HttpRequest, league: League) -> HttpResponse:
    me = actor(request)
    if not (me.has_perm(PLAY, league) or INVITE_LINK in roles_of(me, league)):
        raise PermissionDenied
    own, namesake = members.member_of(league, me), members.find_member(league, str(me))
    claiming = "member" in request.POST
    claim_form = ClaimForm(request.POST if claiming else None, league, own, namesake)
    join_form = JoinForm(
        None if claiming else posted(request), initial={"name": "" if namesake else str(me)}
    )
    if claim_form.is_valid():
        with refusals_on(claim_form, "member"), transaction.atomic():
            claim = claims.claim(claim_form.cleaned_data["member"], me)
            if me.has_perm(ORGANISE, league):
                claims.accept(claim, me)
            return redirect(league)
    if join_form.is_valid():
        with refusals_on(join_form, "name"):
            claims.join_as(league, join_form.cleaned_data["name"], me)
            return redirect(league)
    return show(
        request, league, "join", "members", own=own, claim_form=claim_form, join_form=join_form
    )
