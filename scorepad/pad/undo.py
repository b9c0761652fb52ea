"""Undo and redo: one line of changes for the whole match, whoever made them."""

import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Match
from games.permissions import END
from games.web.refusals import Refused

from .corrections import put_fields, put_result
from .entries import Entry
from .models import Change
from .rounds import put_round, remove_round
from .seating import put_seating
from .writing import conclude, require, writing

ENDINGS = (Change.Kind.FINISH, Change.Kind.STOP, Change.Kind.RESUME)


def next_undo(match: Match) -> Change | None:
    return match.changes.filter(target=None, undone=False).first()


def next_redo(match: Match) -> Change | None:
    """The change undone last, unless a new one has been made since."""
    newest = match.changes.filter(target=None).values("pk")[:1]
    undos = match.changes.filter(kind=Change.Kind.UNDO, target__undone=True, pk__gt=newest)
    latest = undos.select_related("target").first()
    return latest.target if latest else None


def undo(
    user: User, match: Match, change_id: int, made_at: datetime.datetime | None = None
) -> None:
    """Take back the latest change. Naming it keeps a double tap from taking back two."""
    with writing(user, match):
        _turn(user, match, next_undo(match), change_id, Change.Kind.UNDO, made_at)


def redo(
    user: User, match: Match, change_id: int, made_at: datetime.datetime | None = None
) -> None:
    with writing(user, match):
        _turn(user, match, next_redo(match), change_id, Change.Kind.REDO, made_at)


def _turn(
    user: User,
    match: Match,
    change: Change | None,
    meant: int,
    kind: Change.Kind,
    made_at: datetime.datetime | None,
) -> None:
    if change is None or change.pk != meant:
        raise Refused(_("The scorepad has changed since. Look at it again first."))
    if change.kind in ENDINGS:
        require(user, END, match)
    change.undone = kind == Change.Kind.UNDO
    change.save(update_fields=["undone"])
    _restore(match, change, change.before if change.undone else change.after)
    conclude(user, match, kind, target=change, made_at=made_at or timezone.now())


def _restore(match: Match, change: Change, values: Any) -> None:
    if change.round_id and values:
        put_round(match, change.round_id, change.round_number, Entry.from_json(values))
    elif change.round_id:
        remove_round(match, change.round_id)
    elif change.kind == Change.Kind.PLAYERS:
        put_seating(match, values)
    elif change.kind == Change.Kind.RESULT:
        put_result(match, values)
    else:
        put_fields(match, values)
