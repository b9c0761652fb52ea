"""Remove what guests left behind. Nothing that holds a result, or that a result names, goes."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.contrib.auth import SESSION_KEY
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, ManyToOneRel, OuterRef, Q, QuerySet
from django.utils import timezone

from games.accounts.models import Player, User
from games.codes.transfers import clear_expired
from games.live.pieces import lock_to_delete
from games.models import Match, Round, Seat
from games.programs.models import Token
from games.push import devices
from rummy_site.erasing import erase
from scorepad.exchange.importing.undoing import clear_all_abandoned
from scorepad.leagues.deleting import clear_all_deleted

NEVER_BEGUN = timedelta(days=30)
NEVER_SCORED = timedelta(days=365)
NEW_GUEST = timedelta(days=30)
UNUSED_TOKEN = timedelta(days=365)
# Their rows are parts of a match. A row of any other app, such as a league's, keeps the match.
PARTS_OF_A_MATCH = ("games", "live", "coach", "pad")
# Rows of one kind in one transaction.
AT_A_TIME = 2000


class Removed(NamedTuple):
    sign_ins: int
    matches: int
    names: int
    guests: int


def _unused(rows: QuerySet[Any], ignoring: Collection[str] = ()) -> QuerySet[Any]:
    """The rows that nothing points at, apart from the apps and models named in `ignoring`."""
    for relation in rows.model._meta.get_fields(include_hidden=True):
        if not isinstance(relation, ManyToOneRel):
            continue
        source = relation.field.model
        if source._meta.app_label not in ignoring and source._meta.label not in ignoring:
            pointing = source._base_manager.filter(**{relation.field.name: OuterRef("pk")})
            rows = rows.filter(~Exists(pointing))
    return rows


def _remove(rows: QuerySet[Any], pks: Sequence[int]) -> int:
    """Each transaction asks again which are still among `rows`: someone may have come back."""
    removed = 0
    for first in range(0, len(pks), AT_A_TIME):
        with transaction.atomic():
            still = lock_to_delete(rows, pks[first : first + AT_A_TIME]).values_list(
                "pk", flat=True
            )
            removed += erase(rows.model._base_manager.filter(pk__in=list(still)))
    return removed


def _guests() -> QuerySet[User]:
    return User.objects.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX, is_staff=False)


def _signed_in_users() -> set[int]:
    ids = (session.get_decoded().get(SESSION_KEY) for session in Session.objects.iterator())
    return {int(user_id) for user_id in ids if user_id}


def _remove_matches() -> int:
    now = timezone.now()
    rounds = Round.objects.filter(match=OuterRef("pk"))
    given = Seat.objects.filter(match=OuterRef("pk")).exclude(given_total=None, given_place=None)
    matches = Match.objects.filter(
        Q(created_by=None) | Q(created_by__in=_guests()),
        Q(created_at__lt=now - NEVER_SCORED) | ~Exists(rounds),
        ~Exists(rounds.exclude(end="")),
        ~Exists(given),
        created_at__lt=now - NEVER_BEGUN,
        status__in=[Match.Status.WAITING, Match.Status.PLAYING],
    )
    matches = _unused(matches, ignoring=PARTS_OF_A_MATCH)
    return _remove(matches, list(matches.values_list("pk", flat=True)))


def clean_up() -> Removed:
    sign_ins, _ = Session.objects.filter(expire_date__lt=timezone.now()).delete()
    clear_expired()
    clear_all_abandoned()
    clear_all_deleted()
    devices.clear_old()
    matches = _remove_matches()

    long_ago = timezone.localdate() - UNUSED_TOKEN
    unused = Q(used_on__lt=long_ago) | Q(used_on=None, made_on__lt=long_ago)
    Token.objects.filter(unused, user__in=_guests()).delete()

    # A guest has no password, so one with no sign-in or token left can never come back.
    older = _guests().filter(date_joined__lt=timezone.now() - NEW_GUEST, tokens=None)
    gone = set(older.values_list("pk", flat=True)) - _signed_in_users()

    names = _unused(Player.objects.filter(merged_into=None))
    nobodys = [
        pk
        for pk, user, lister in names.values_list("pk", "user", "listed_by")
        if {user, lister} - {None} <= gone
    ]
    names_removed = _remove(names, nobodys)

    traces = ["accounts.Link_holders", "live.Departure", "live.Block", "coach", "push"]
    guests = _unused(older, ignoring=traces)
    unused_guests = [pk for pk in guests.values_list("pk", flat=True) if pk in gone]
    return Removed(sign_ins, matches, names_removed, _remove(guests, unused_guests))
