"""The checks that the writes to a competition share."""

import datetime

from django.utils.translation import gettext as _

from games.engine.cards import MIN_PLAYERS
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


def check_two_here(count: int) -> None:
    if count < MIN_PLAYERS:
        raise Refused(_("It takes two to play. Tick who is here first."))


def check_none_under_way(league: League) -> None:
    if league.nights.club_nights().under_way().exists():
        raise Refused(_("A club night is already under way. End that one first."))
