"""Ending a league's paper match before its time, or taking its result back, when all agree."""

import datetime
from collections.abc import Collection

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Match
from games.permissions import END
from games.web.refusals import Refused
from scorepad.pad import undo
from scorepad.pad.matches import cut_short
from scorepad.pad.models import Change
from scorepad.pad.writing import writing

from .. import history
from ..models import Entry

# A device's word for when it made a change is taken only this long after the ending arrived.
SENT_TOGETHER = datetime.timedelta(minutes=2)


def end_by_agreement(entry: Entry, user: User, agreeing: Collection[int], *, stop: bool) -> None:
    """`agreeing` holds the ids of seats. The history says who vouched for them."""
    match: Match = entry.match
    with writing(user, match):
        if not match.is_over and (missing := match.seats.exclude(pk__in=agreeing).first()):
            raise Refused(
                _("%(name)s has not agreed. Play on, or ask an organiser to end the match.")
                % {"name": missing.name}
            )
        cut_short(user, match, stop=stop)
        history.log(entry, "agreed_stop" if stop else "agreed_finish", user)


def reopen_by_agreement(
    entry: Entry, user: User, agreeing: Collection[int], *, change_id: int | None = None
) -> None:
    """Allow one change that leaves the match unfinished. With `change_id`, undo that one now."""
    match: Match = entry.match
    with writing(user, match):
        if match.status != Match.Status.FINISHED:
            return
        if missing := match.seats.exclude(pk__in=agreeing).first():
            raise Refused(
                _("%(name)s has not agreed. The result stands, unless an organiser changes it.")
                % {"name": missing.name}
            )
        if not _is_agreed(entry):
            history.log(entry, "agreed_reopen", user)
        if change_id:
            undo.undo(user, match, change_id)


def check_reopening(entry: Entry, by: User | None) -> None:
    """A match that is no longer finished leaves the standings, as a stopped one does."""
    if by and not by.has_perm(END, entry.match) and not _is_agreed(entry):
        raise Refused(
            _(
                "That would take the match out of the standings, so everyone at the table has to"
                " agree. Tap “Reopen the match” first, or ask an organiser."
            )
        )


def was_corrected_in_time(match: Match, ended_at: datetime.datetime | None) -> bool:
    """Whether whoever ended the match made its latest change before that ending arrived.

    Then the result was a slip on a device with no connection, and never stood at the table.
    """
    latest = match.changes.first()
    last_round = match.changes.filter(kind=Change.Kind.ADD).first()
    if not (latest and last_round and ended_at) or latest == last_round:
        return False
    if timezone.now() - ended_at > SENT_TOGETHER:
        return False
    # A finished match takes no round, so one of these changes ended it.
    since = match.changes.filter(pk__gte=last_round.pk)
    return latest.made_at < ended_at and not since.exclude(user=latest.user).exists()


def _is_agreed(entry: Entry) -> bool:
    latest = entry.changes.filter(action__in=("agreed_reopen", "reopened")).first()
    return latest is not None and latest.action == "agreed_reopen"
