"""A pad's two links: one to watch, one to score."""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.accounts.links import Role, link_for, links_to, replace_link, roles_of
from games.accounts.models import Link, User
from games.models import Match
from games.permissions import MANAGE, SCORE, SCORE_ROLE, WATCH_ROLE
from games.web import broadcast
from games.web.locks import lock

from .owners import pass_on


def _accept_scoring(request: HttpRequest, link: Link, user: User) -> str:
    link.holders.add(user)
    return Match.objects.get(pk=link.target_id).get_absolute_url()


SCORING = Role(
    heading=_("Help keep the score"),
    explanation=_("This link lets you enter and correct the rounds of one match."),
    button=_("Open the scorepad"),
    accept=_accept_scoring,
)


def shareable_paths(user: User, match: Match) -> dict[str, str]:
    """The links that `user` may pass on, by role: never more than their own right."""
    if user.has_perm(SCORE, match):
        roles = {WATCH_ROLE, SCORE_ROLE}
    else:
        roles = roles_of(user, match) & {WATCH_ROLE}
    made = {link.role: link for link in links_to(match)}
    return {role: (made.get(role) or link_for(match, role)).path for role in roles}


def is_in_charge(user: User, match: Match) -> bool:
    return match.created_by_id == user.pk or user.has_perm(MANAGE, match)


@transaction.atomic
def renew_link(user: User, match: Match, role: str) -> None:
    lock(match)
    if not is_in_charge(user, match):
        raise PermissionDenied
    replace_link(match, role)
    broadcast.changed(match)


def carry_over(earlier: Match, match: Match) -> None:
    """Let everyone who watched or scored a match do the same in its rematch, under its owner."""
    for role in (WATCH_ROLE, SCORE_ROLE):
        holders = User.objects.filter(links=link_for(earlier, role))
        link_for(match, role).holders.add(*holders)
    pass_on(earlier)
    if match.created_by and earlier.created_by_id not in (None, match.created_by_id):
        link_for(match, SCORE_ROLE).holders.add(match.created_by)
        match.created_by = earlier.created_by
        match.save(update_fields=["created_by"])
