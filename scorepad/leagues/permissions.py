"""Who may do what in a league, and with its matches."""

from enum import IntEnum
from typing import Any

from django.contrib.auth.backends import BaseBackend
from django.core.exceptions import PermissionDenied
from django.db.models import Exists, Q, QuerySet, Subquery

from games.accounts.links import held_ids, roles_of
from games.accounts.models import User
from games.models import Match
from games.permissions import END, MANAGE, SCORE, WATCH

from .models import Entry, League, Member

LOOK = "leagues.look_at_league"
PLAY = "leagues.play_in_league"
ORGANISE = "leagues.organise_league"

VIEW_LINK, INVITE_LINK, ORGANISER_LINK = "league-view", "league-invite", "league-organise"
CALENDAR_LINK = "calendar"

# The matches that are in nobody's own lists.
WITHDRAWN = Q(entry__deleted=True) | Q(entry__league__deleted=True) | Q(entry__hidden=True)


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
    return league.recall(("role", user.pk), lambda: _fetch_role(league, user))


def _names_of(user: User, **wanted: Any) -> QuerySet[Member]:
    return Member.objects.filter(
        player__user=user, player__merged_into=None, hidden=False, **wanted
    )


def _offices_of(user: User, **wanted: Any) -> QuerySet[Any]:
    return League.organisers.through.objects.filter(user=user, **wanted)


def _fetch_role(league: League, user: User) -> Role:
    own = _names_of(user, league=league).order_by("key").values("retired")[:1]
    office = _offices_of(user, league=league)
    facts = League.objects.filter(pk=league.pk).values_list(Exists(office), Subquery(own))
    organises, retired = next(iter(facts), (False, None))
    if organises:
        # A guest who came by the organiser link takes office on making an account.
        return Role.MEMBER if user.is_guest else Role.ORGANISER
    if retired is not None:
        return Role.VIEWER if retired else Role.MEMBER
    may_look = user.is_superuser or roles_of(user, league) & {VIEW_LINK, INVITE_LINK}
    return Role.VIEWER if may_look else Role.STRANGER


def entry_of(match: Match) -> Entry | None:
    """With its league, both as fresh as the match: under its lock they are held too."""

    def fetch() -> Entry | None:
        entries = Entry.objects.with_sealed().select_related("league", "sitting__night")
        entry = entries.filter(match=match).first()
        if entry:
            entry.match = match
            entry.league.for_one_request()
        return entry

    return match.recall("entry", fetch)


def leagues_played_by(user: User) -> QuerySet[League]:
    """The leagues that `user` may add matches to."""
    return League.objects.filter(
        Q(pk__in=_names_of(user, retired=False).values("league"))
        | Q(pk__in=_offices_of(user).values("league"))
    )


def leagues_seen_by(user: User) -> QuerySet[League]:
    return League.objects.filter(
        Q(pk__in=_names_of(user).values("league"))
        | Q(pk__in=_offices_of(user).values("league"))
        | Q(pk__in=held_ids(user, League, VIEW_LINK, INVITE_LINK))
    )


class LeagueBackend(BaseBackend):
    """Stands before the backend for matches, whose grants it can overrule by raising."""

    # For programs written against release 1.0.0. `games` asks the keeper.
    withdrawn = WITHDRAWN

    def has_perm(self, user_obj: Any, perm: str, obj: Any = None) -> bool:
        if isinstance(obj, League) and perm in NEEDED:
            return role_in(obj, user_obj) >= NEEDED[perm]
        if not isinstance(obj, Match) or perm not in (WATCH, SCORE, END, MANAGE):
            return False
        entry = entry_of(obj)
        return entry is not None and _may(user_obj, perm, entry)


def _may(user: Any, perm: str, entry: Entry) -> bool:
    if entry.hidden or entry.league.deleted:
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
