"""Ending a league's paper match before its time, when everyone at the table agrees."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Match
from games.web.refusals import Refused
from scorepad.pad.matches import cut_short
from scorepad.pad.writing import writing

from .. import history
from ..models import Entry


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
