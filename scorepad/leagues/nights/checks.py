"""The checks that every write to a competition begins with."""

import datetime

from django.utils.translation import gettext as _

from games.web.refusals import Refused
from games.web.text import day, digits

from ..models import League, Night

MOST_PEOPLE = 60


def check_open(night: Night) -> None:
    """Take the league's lock, which every write to a competition holds, and read it again."""
    league = night.league
    league.locked(night)
    night.league = league
    if night.ended:
        raise Refused(
            _("This club night has ended.") if night.is_night else _("This competition has ended.")
        )


def check_room(night: Night, count: int) -> None:
    if count > MOST_PEOPLE:
        message = (
            _("A club night takes at most %(most)s people, and %(count)s are ticked.")
            if night.is_night
            else _("A competition takes at most %(most)s people, and %(count)s are ticked.")
        )
        raise Refused(message % {"most": digits(MOST_PEOPLE), "count": digits(count)})


def check_ahead(league: League, when: datetime.date) -> None:
    if when < league.today():
        raise Refused(_("%(day)s has passed. Choose today or a later day.") % {"day": day(when)})
