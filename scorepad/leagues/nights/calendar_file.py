"""A league's club nights and fixtures as an iCalendar file."""

import datetime
from collections.abc import Callable, Iterator
from zoneinfo import ZoneInfo

from django.utils import timezone
from django.utils.translation import gettext as _
from icalendar import Calendar, Event

from games.web.text import facts, in_a_list

from ..models import League, Member, Night
from .state import State

KEPT = datetime.timedelta(days=90)
AN_EVENING, A_DAY = datetime.timedelta(hours=3), datetime.timedelta(days=1)
FETCH_EVERY = datetime.timedelta(hours=6)


def write_calendar(league: League, member: Member | None, url_of: Callable[[str], str]) -> bytes:
    """With a `member` it has their own fixtures. `url_of` makes a path into a full address."""
    calendar = Calendar()
    calendar.add("prodid", "-//Carousel Rummy//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", league.name)
    calendar.add("refresh-interval", FETCH_EVERY, parameters={"VALUE": "DURATION"})
    since = league.today() - KEPT
    for night, event in [*_nights(league, member, since), *_fixtures(league, member, since)]:
        event.add("url", url_of(night.get_absolute_url()))
        calendar.add_component(event)
    return bytes(calendar.to_ical())


def _nights(
    league: League, member: Member | None, since: datetime.date
) -> Iterator[tuple[Night, Event]]:
    declined = set(member.declined_nights.all() if member else ())
    for night in league.nights.club_nights().filter(day__gte=since).order_by("day", "pk"):
        start: datetime.date = night.day
        if night.starts_at:
            local = datetime.datetime.combine(
                night.day, night.starts_at, ZoneInfo(league.time_zone)
            )
            start = local.astimezone(datetime.UTC)
        event = _event(night, "", night.title, start, AN_EVENING if night.starts_at else A_DAY)
        if night in declined:
            event.add("description", _("You have said that you are not going."))
        event.add(
            "transp", "OPAQUE" if night.starts_at and night not in declined else "TRANSPARENT"
        )
        yield night, event


def _fixtures(
    league: League, member: Member | None, since: datetime.date
) -> Iterator[tuple[Night, Event]]:
    for night in league.nights.under_way().filter(format=Night.Format.FIXTURES):
        for game in State(night).games:
            table = next((table for table in game.tables if member in table.players), None)
            due = table.due if table else None if member else game.sitting.due
            if due is None or due < since:
                continue
            title = facts(night.title, game.title)
            event = _event(night, f"-{game.number}", title, due, A_DAY)
            event.add("transp", "TRANSPARENT")
            words = [_("Play by this day.")]
            if table:
                words.append(in_a_list(map(str, table.players)))
            event.add("description", "\n".join(words))
            yield night, event


def _event(
    night: Night, part: str, title: str, start: datetime.date, length: datetime.timedelta
) -> Event:
    """Its id stays when it is moved, so that a calendar moves it too."""
    event = Event()
    event.add("uid", f"{night.league.slug}-{night.pk}{part}@carousel-rummy")
    event.add("dtstamp", timezone.now())
    event.add("summary", facts(title, night.league.name))
    event.add("dtstart", start)
    event.add("dtend", start + length)
    return event
