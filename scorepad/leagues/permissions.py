"""Who may do what in a league, and with its matches."""

from enum import IntEnum
from typing import Any

from django.contrib.auth.backends import BaseBackend
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from games.accounts.links import held_ids, roles_of
from games.accounts.models import User
from games.models import Match
from games.permissions import END, MANAGE, SCORE, WATCH

from .models import Entry, League, Member

LOOK = "leagues.look_at_league"
PLAY = "leagues.play_in_league"
ORGANISE = "leagues.organise_league"

VIEW_LINK, INVITE_LINK, ORGANISER_LINK = "league-view", "league-invite", "league-organise"


class Role(IntEnum):
    """Each may do all that the ones before it may."""

    STRANGER = 0
    VIEWER = 1
    MEMBER = 2
    ORGANISER = 3


NEEDED = {LOOK: Role.VIEWER, PLAY: Role.MEMBER, ORGANISE: Role.ORGANISER}


def role_in(league: League, user: Any) -> Role:
    if not user.is_active:
        return Role.STRANGER
    if league.organisers.filter(pk=user.pk).exists():
        # A guest who came by the organiser link takes office on making an account.
        return Role.MEMBER if user.is_guest else Role.ORGANISER
    retired = (
        league.members.people().filter(player__user=user).values_list("retired", flat=True).first()
    )
    if retired is not None:
        return Role.VIEWER if retired else Role.MEMBER
    may_look = user.is_superuser or roles_of(user, league) & {VIEW_LINK, INVITE_LINK}
    return Role.VIEWER if may_look else Role.STRANGER


def leagues_played_by(user: User) -> QuerySet[League]:
    """The leagues that `user` may add matches to."""
    own = Member.objects.active().filter(player__user=user)
    return League.objects.filter(
        Q(pk__in=own.values("league_id")) | Q(pk__in=user.organised_leagues.all())
    )


def leagues_seen_by(user: User) -> QuerySet[League]:
    own = Member.objects.people().filter(player__user=user)
    return League.objects.filter(
        Q(pk__in=own.values("league_id"))
        | Q(pk__in=user.organised_leagues.all())
        | Q(pk__in=held_ids(user, League, VIEW_LINK, INVITE_LINK))
    )


class LeagueBackend(BaseBackend):
    """Stands before the backend for matches, whose grants it can overrule by raising."""

    withdrawn = Q(entry__deleted=True) | Q(entry__hidden=True)

    def has_perm(self, user_obj: Any, perm: str, obj: Any = None) -> bool:
        if isinstance(obj, League) and perm in NEEDED:
            return role_in(obj, user_obj) >= NEEDED[perm]
        if not isinstance(obj, Match) or perm not in (WATCH, SCORE, END, MANAGE):
            return False
        entry = Entry.objects.filter(match=obj).select_related("league").first()
        if entry is None:
            return False
        entry.match = obj
        return _may(user_obj, perm, entry)


def _may(user: Any, perm: str, entry: Entry) -> bool:
    if entry.hidden:
        raise PermissionDenied
    role = role_in(entry.league, user)
    if perm == SCORE and entry.match.kind != Match.Kind.PAPER:
        return False
    if role == Role.ORGANISER:
        return True
    if perm == WATCH:
        return role >= Role.VIEWER and not entry.deleted
    if perm != SCORE or entry.is_locked:
        raise PermissionDenied
    if role < Role.MEMBER and entry.match.created_by_id == user.pk:
        raise PermissionDenied  # Having opened the pad gives no right to someone who has left.
    return role == Role.MEMBER
