"""Ending a league's paper match before its time, when everyone at the table agrees."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Match
from games.web.refusals import Refused
from scorepad.pad.corrections import put_fields
from scorepad.pad.models import Change
from scorepad.pad.writing import conclude, writing

from .. import history
from ..models import Entry


def end_by_agreement(entry: Entry, user: User, agreeing: Collection[int], *, stop: bool) -> None:
    """`agreeing` holds the ids of seats. The history says who vouched for them."""
    match: Match = entry.match
    with writing(user, match):
        if match.is_over:
            raise Refused(_("The match is already over."))
        if missing := match.seats.exclude(pk__in=agreeing).first():
            raise Refused(
                _("%(name)s has not agreed. Play on, or ask an organiser to end the match.")
                % {"name": missing.name}
            )
        if not stop and not match.rounds.exists():
            raise Refused(_("A match needs one finished round to be finished early."))
        before = {"stopped": match.stopped, "finished_early": match.finished_early}
        after = {"stopped": stop, "finished_early": not stop}
        put_fields(match, after)
        conclude(
            user,
            match,
            Change.Kind.STOP if stop else Change.Kind.FINISH,
            before=before,
            after=after,
        )
        history.log(entry, "agreed_stop" if stop else "agreed_finish", user)
