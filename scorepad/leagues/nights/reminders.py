"""The notification that reminds a league's members of a planned club night."""

import datetime
from datetime import timedelta
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.push.notices import Message, notify, wording
from games.web.text import digits, facts, isolate

from ..models import Member, Night

KIND = "night"
AHEAD = timedelta(hours=3)
MORNING, EVENING = datetime.time(9), datetime.time(18)
A_DAY = timedelta(days=1)


def remind() -> None:
    """Call it as often as you like: a night is announced again only if it is moved."""
    today = timezone.now().date()
    # A league's own day may be one before or after this, and its reminder a day earlier still.
    near = _planned().filter(day__range=(today - A_DAY, today + 2 * A_DAY))
    for night in filter(_is_due, near):
        users = _invited(night).values_list("player__user", flat=True)
        notify(KIND, night.pk, users, occasion=f"{night.day} {night.starts_at}")


@wording(KIND)
def _reminder(night_id: int, user_id: int) -> Message | None:
    night = _planned().filter(pk=night_id).first()
    member = night and _invited(night).filter(player__user=user_id).first()
    if not (night and member and _is_due(night)):
        return None
    when = _("It is today.")
    if night.starts_at:
        is_today = night.day == night.league.today()
        when = _("Today at %(time)s.") if is_today else _("Tomorrow at %(time)s.")
        when %= {"time": digits(f"{night.starts_at:%H:%M}")}
    is_going = night.present.contains(member)
    answer = _("You have said that you are going.") if is_going else _("Are you going?")
    title = facts(isolate(night.title), isolate(night.league.name))
    until = _window(night)[1]
    return Message(title, f"{when} {answer}", night.get_absolute_url(), until)


def _planned() -> QuerySet[Night]:
    return Night.objects.filter(planned=True, league__deleted=False).select_related("league")


def _invited(night: Night) -> QuerySet[Member]:
    return night.league.members.active().exclude(declined_nights=night)


def _is_due(night: Night) -> bool:
    first, last = _window(night)
    return first <= timezone.now() < last


def _window(night: Night) -> tuple[datetime.datetime, datetime.datetime]:
    """From when, and until when, a reminder is of use. None is due early in the morning."""

    def at(day: datetime.date, time: datetime.time) -> datetime.datetime:
        return datetime.datetime.combine(day, time, ZoneInfo(night.league.time_zone))

    morning = at(night.day, MORNING)
    if night.starts_at is None:
        return morning, at(night.day + A_DAY, datetime.time())
    start = at(night.day, night.starts_at)
    return start - AHEAD if start - AHEAD >= morning else at(night.day - A_DAY, EVENING), start
