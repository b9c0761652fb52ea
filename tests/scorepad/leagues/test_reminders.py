import datetime

import pytest
from django.utils import timezone

from scorepad.leagues.models import League, Member
from scorepad.leagues.nights import reminders, upcoming
from tests.support.leagues import Club, march
from tests.support.push import send_waiting

SEVEN = datetime.time(19)


@pytest.fixture
def at(monkeypatch):
    """Set the clock to a day of March and an hour in Tehran, and send what is then due."""

    def go(day, hour, *, send=True):
        moment = datetime.datetime.fromisoformat(f"{march(day)} {hour}+03:30")
        monkeypatch.setattr(timezone, "now", lambda: moment.astimezone(datetime.UTC))
        reminders.remind()
        if send:
            send_waiting()

    return go


@pytest.fixture
def club(push_service, at):
    at(1, "12:00")
    club = Club()
    League.objects.update(time_zone="Asia/Tehran")
    club.league.refresh_from_db()
    club.phone = push_service.subscribe(club.user_for("North"))
    return club


@pytest.mark.parametrize(
    ("starts_at", "before", "due", "words"),
    [
        (SEVEN, (5, "15:59"), (5, "16:00"), "Today at 19:00."),
        (datetime.time(10), (4, "17:59"), (4, "18:00"), "Tomorrow at 10:00."),
        (None, (5, "08:59"), (5, "09:00"), "It is today."),
    ],
)
def test_a_night_is_announced_once_by_the_leagues_clock(club, at, starts_at, before, due, words):
    [night] = upcoming.plan_nights(club.league, march(5), starts_at)
    at(*before)
    assert not club.phone.got
    at(*due)
    at(*due)
    [message] = club.phone.got
    assert (message["body"], message["path"]) == (
        f"{words} Are you going?",
        night.get_absolute_url(),
    )
    assert "Compass Club" in message["title"]


def test_those_who_declined_or_retired_are_left_in_peace(club, at, push_service):
    [night] = upcoming.plan_nights(club.league, march(5), SEVEN)
    others = [push_service.subscribe(club.user_for(name)) for name in ("East", "South")]
    upcoming.answer(night, club["North"], going=True)
    upcoming.answer(night, club["East"], going=False)
    Member.objects.filter(pk=club["South"].pk).update(retired=True)
    at(5, "17:00")
    assert club.phone.got[0]["body"] == "Today at 19:00. You have said that you are going."
    assert club.phone.got[0]["headers"]["TTL"] == "7200"
    assert [phone.got for phone in others] == [[], []]


def test_a_moved_night_is_announced_again_and_one_called_off_or_begun_is_not(club, at):
    [night] = upcoming.plan_nights(club.league, march(5), SEVEN)
    at(5, "16:00")
    upcoming.replan(night, march(6), SEVEN, "")
    at(6, "16:00")
    assert len(club.phone.got) == 2
    upcoming.replan(night, march(7), SEVEN, "")
    at(7, "18:59", send=False)
    at(7, "19:00")
    upcoming.replan(night, march(8), SEVEN, "")
    at(8, "16:00", send=False)
    upcoming.cancel(night)
    at(8, "16:01")
    assert len(club.phone.got) == 2
