"""What every write to a pad does first and last."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied
from django.db import transaction

from games import results
from games.accounts.models import User
from games.models import Match, Seat
from games.permissions import SCORE
from games.web.locks import lock

from .models import Change


def require(user: User, permission: str, match: Match) -> None:
    if not user.has_perm(permission, match):
        raise PermissionDenied


@contextmanager
def writing(user: User, match: Match) -> Iterator[None]:
    """Hold the match, read afresh, for someone who may score it."""
    with transaction.atomic():
        lock(match)
        require(user, SCORE, match)
        yield


def conclude(
    user: User, match: Match, kind: Change.Kind, *, seats: Sequence[Seat] = (), **details: Any
) -> Change:
    """Add a line to the history, and let everything that depends on the change follow.

    The caller is `writing`. It passes `seats` if neither they nor the match are out of date.
    """
    if not seats:
        match.refresh_from_db()
        seats = list(match.seats.select_related("player"))
    change = Change.objects.create(match=match, user=user, kind=kind, **details)
    results.settle(match, user, seats)
    return change
