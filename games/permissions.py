"""Who may do what with a match. Views and sockets both ask `user.has_perm(NAME, match)`.

A league's backend comes first: it grants these to its members, and may deny them outright.
"""

from typing import Any

from django.contrib.auth.backends import BaseBackend
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from games import keepers
from games.accounts.links import held_ids, roles_of, why_shut_out
from games.accounts.models import User
from games.models import Match, Seat

WATCH = "games.watch_match"
# Enter and correct the rounds of a paper match.
SCORE = "games.score_match"
# Stop a match or finish it early without asking anyone.
END = "games.end_match"
# Act over the players' heads, as a league's organiser does. Nothing here grants it.
MANAGE = "games.manage_match"

JOIN_ROLE, WATCH_ROLE, SCORE_ROLE, TV_ROLE = "join", "watch", "score", "tv"


class MatchBackend(BaseBackend):
    def has_perm(self, user_obj: Any, perm: str, obj: Any = None) -> bool:
        if not isinstance(obj, Match) or not user_obj.is_active:
            return False
        made_it = obj.created_by_id == user_obj.pk
        if perm == WATCH:
            return (
                made_it
                or user_obj.is_superuser
                or seats_of(user_obj).filter(match=obj).exists()
                or bool(roles_of(user_obj, obj))
            )
        if perm in (SCORE, END) and obj.kind == Match.Kind.PAPER:
            return made_it or SCORE_ROLE in roles_of(user_obj, obj)
        return False


def seats_of(user: User) -> QuerySet[Seat]:
    """The seats that `user` plays, or that are played under one of their names."""
    return Seat.objects.filter(Q(holder=user) | Q(player__in=user.players.all()))


def matches_of(user: User) -> QuerySet[Match]:
    """The matches that `user` started, sat in or kept the score of."""
    return Match.objects.filter(
        Q(created_by=user)
        | Q(pk__in=seats_of(user).values("match_id"))
        | Q(pk__in=held_ids(user, Match, SCORE_ROLE))
    )


def matches_listed_for(user: User) -> QuerySet[Match]:
    """The user's matches and the pads they watch, but for those that a keeper has withdrawn."""
    watched = Match.objects.filter(kind=Match.Kind.PAPER, pk__in=held_ids(user, Match, WATCH_ROLE))
    return (matches_of(user) | watched).exclude(keepers.plugged_in.withdrawn)


def permitted_match(request: HttpRequest, slug: str, permission: str = WATCH) -> Match:
    match = get_object_or_404(Match, slug=slug).for_one_request()
    if not request.user.has_perm(permission, match):
        raise PermissionDenied(_why_not(request.user, match))
    return match


def _why_not(user: Any, match: Match) -> str:
    if user.has_perm(WATCH, match):
        return _("You can follow this match, but not change it.")
    return why_shut_out(user, match) if user.is_active else ""
