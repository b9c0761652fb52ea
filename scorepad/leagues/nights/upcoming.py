"""Club nights that are planned ahead, and who says that they are going."""

import datetime
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.web import broadcast, text
from games.web.refusals import Refused

from ..models import League, Member, Night
from .checks import MOST_PEOPLE, check_ahead, check_none_under_way, check_open, check_two_here

MOST_WEEKS = 52
# How people play carries over from one night to the next.
HABITS = ("kind", "method", "table_size", "rounds", "games")


def usual_night(league: League) -> Night:
    """An unsaved night with the choices of the latest that was played."""
    last = league.nights.club_nights().filter(planned=False).first()
    habits = {name: getattr(last, name) for name in HABITS} if last else {}
    ties = last.place_ties if last and last.place_ties else "cards_left"
    return Night(league=league, place_ties=ties, **habits)


@transaction.atomic
def plan_nights(
    league: League,
    day: datetime.date,
    starts_at: datetime.time | None = None,
    weeks: int = 1,
    name: str = "",
) -> list[Night]:
    """One a week. The hour is the league's own, so it stays the same when the clocks change."""
    league.locked()
    days = [day + datetime.timedelta(weeks=week) for week in range(weeks)]
    _check_free(league, days, starts_at)
    usual = usual_night(league)
    choices = {habit: getattr(usual, habit) for habit in (*HABITS, "place_ties")}
    nights = Night.objects.bulk_create(
        Night(league=league, name=name, day=each, starts_at=starts_at, planned=True, **choices)
        for each in days
    )
    broadcast.changed(league)
    return nights


@transaction.atomic
def replan(night: Night, day: datetime.date, starts_at: datetime.time | None, name: str) -> None:
    _check_planned(night)
    if (day, starts_at) != (night.day, night.starts_at):
        _check_free(night.league, [day], starts_at, night)
    night.day, night.starts_at, night.name = day, starts_at, name
    night.save(update_fields=["day", "starts_at", "name"])
    broadcast.changed(night.league)


def later_weeks(night: Night) -> list[int]:
    """The ids of the nights that repeat this one."""
    alike = night.league.nights.filter(
        planned=True, day__gt=night.day, starts_at=night.starts_at, name=night.name
    )
    return [other.pk for other in alike if other.day.weekday() == night.day.weekday()]


@transaction.atomic
def cancel(night: Night, *, later_too: bool = False) -> None:
    _check_planned(night)
    Night.objects.filter(pk__in=[night.pk, *(later_weeks(night) if later_too else ())]).delete()
    broadcast.changed(night.league)


@transaction.atomic
def answer(night: Night, member: Member, going: bool) -> None:
    _check_planned(night)
    if night.day < night.league.today():
        raise Refused(_("That club night has passed."))
    if going and night.present.active().exclude(pk=member.pk).count() >= MOST_PEOPLE:
        raise Refused(_("That club night is full."))
    (night.present if going else night.declined).add(member)
    (night.declined if going else night.present).remove(member)
    broadcast.changed(night.league)


@transaction.atomic
def open_planned(night: Night) -> None:
    """Those who said that they are going are here, until the organiser says otherwise."""
    check_open(night)
    if not night.planned:
        return
    if night.day > night.league.today():
        raise Refused(
            _("This club night is planned for %(day)s. Move it to today first.")
            % {"day": text.day(night.day)}
        )
    check_none_under_way(night.league)
    check_two_here(night.present.active().count())
    night.planned, night.day = False, night.league.today()
    night.save(update_fields=["planned", "day"])
    broadcast.changed(night.league)


def _check_planned(night: Night) -> None:
    check_open(night)
    if not night.planned:
        raise Refused(_("That has begun already. An organiser can still change who plays."))


def _check_free(
    league: League,
    days: list[datetime.date],
    starts_at: datetime.time | None,
    moving: Night | None = None,
) -> None:
    check_ahead(league, days[0])
    zone = ZoneInfo(league.time_zone)
    if starts_at and datetime.datetime.combine(days[0], starts_at, zone) < timezone.now():
        raise Refused(_("That time has passed today. Choose a later one."))
    others = league.nights.filter(planned=True).exclude(pk=moving.pk if moving else 0)
    if taken := others.filter(day__in=days).order_by("day").first():
        raise Refused(
            _("A club night is already planned for %(day)s.") % {"day": text.day(taken.day)}
        )
