"""What the league's three secret links do."""

from typing import cast

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.links import ROLES, Role
from games.accounts.models import Link, User
from games.web.refusals import Refused
from games.web.text import NAME_LENGTH

from .. import history
from ..models import League
from ..permissions import INVITE_LINK, ORGANISER_LINK, VIEW_LINK
from .members import add_member, find_member, member_of


def _look(request: HttpRequest, link: Link, user: User) -> str:
    link.holders.add(user)
    return cast(League, link.target).get_absolute_url()


def _join(request: HttpRequest, link: Link, user: User) -> str:
    league = cast(League, link.target).locked()
    if member_of(league, user):
        return league.get_absolute_url()
    name = str(user)[:NAME_LENGTH]
    if find_member(league, name):
        # The name may be theirs or a namesake's. The next page asks.
        link.holders.add(user)
        return reverse("leagues:join", args=[league.slug])
    add_member(league, name, user)
    messages.success(request, _("Welcome! You are now a member."))
    if league.members.people().filter(player__user=None).exists():
        return reverse("leagues:join", args=[league.slug])
    return league.get_absolute_url()


def _organise(request: HttpRequest, link: Link, user: User) -> str:
    league = cast(League, link.target).locked()
    if not Link.objects.filter(pk=link.pk, revoked=False).update(revoked=True):
        raise Refused(_("This link has been used already."))
    league.organisers.add(user)
    history.log(league, "let_in", user)
    return league.get_absolute_url()


ROLES[VIEW_LINK] = Role(
    heading=gettext_lazy("Follow a league"),
    explanation=gettext_lazy("See its standings and matches. You need no account."),
    button=gettext_lazy("See the standings"),
    accept=_look,
)
ROLES[INVITE_LINK] = Role(
    heading=gettext_lazy("You are invited to a league"),
    explanation=gettext_lazy(
        "Members play, keep score and follow the standings. You need no account."
    ),
    button=gettext_lazy("Join the league"),
    accept=_join,
    needs_name=lambda link: True,
)
ROLES[ORGANISER_LINK] = Role(
    heading=gettext_lazy("Become an organiser"),
    explanation=gettext_lazy("This link lets one person manage a league. It works once."),
    button=gettext_lazy("Organise the league"),
    accept=_organise,
)
