import datetime
from unittest.mock import patch

import pytest
from icalendar import Calendar

from games.accounts.models import Link
from scorepad.leagues import organising
from scorepad.leagues.models import League
from scorepad.leagues.nights import tables, upcoming
from scorepad.leagues.people import claims
from scorepad.leagues.permissions import VIEW_LINK
from tests.support.competitions import Contest
from tests.support.leagues import Club, client_of, march


@pytest.fixture(autouse=True)
def noon_on_the_twentieth():
    noon = datetime.datetime(2025, 3, 20, 12, tzinfo=datetime.UTC)
    with patch("django.utils.timezone.now", return_value=noon):
        yield


def address_of(club, user, **headers):
    return client_of(user).get(club.url("calendar"), headers=headers).context["path"]


def events(address):
    response = client_of(None).get(address)
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(response.content).walk("VEVENT")


def test_nights_keep_the_leagues_hour_when_the_clocks_change_and_their_id_when_moved(db):
    club = Club("Club; one, two", time_zone="Europe/London")
    first, second = upcoming.plan_nights(club.league, march(27), datetime.time(19, 30), weeks=2)
    address = address_of(club, club.user_for("North"))
    before = events(address)
    assert [event.decoded("dtstart").isoformat() for event in before] == [
        "2025-03-27T19:30:00+00:00",
        "2025-04-03T18:30:00+00:00",
    ]
    assert before[0]["summary"] == "Club night · Club; one, two"
    assert before[0]["url"] == f"http://testserver{first.get_absolute_url()}"
    upcoming.replan(first, march(28), None, "")
    upcoming.answer(first, club["North"], going=False)
    upcoming.cancel(second)
    (moved,) = events(address)
    assert (moved["uid"], moved.decoded("dtstart")) == (before[0]["uid"], march(28))
    assert "not going" in moved["description"]
    persian = address_of(club, club.viewer(), accept_language="fa")
    assert "دورهمی" in events(persian)[0]["summary"]


def test_a_member_gets_their_own_fixtures_and_a_viewer_each_game(club):
    autumn = Contest.fixtures(club, [[[1, 2], [3, 4]], [[1, 3], [2, 4]]])
    tables.move(autumn.night, 1, 2, march(22))
    own = events(address_of(club, club.user_for("P03")))
    assert [(one.decoded("dtstart"), one["description"].splitlines()[1]) for one in own] == [
        (march(22), "P03, P04"),
        (march(27), "P01, P03"),
    ]
    assert events(address_of(club, club.user_for("Not entered"))) == []
    general = events(address_of(club, club.viewer()))
    assert [event.decoded("dtstart") for event in general] == [march(20), march(27)]


def test_an_address_ends_with_the_right_that_it_came_from(club):
    def statuses(*addresses):
        return [client_of(None).get(address).status_code for address in addresses]

    north, east = club.user_for("North"), club.user_for("East")
    users = [north, east, club.user_for("South"), club.viewer()]
    addresses = [address_of(club, user) for user in users]
    assert address_of(club, north) == addresses[0]
    client_of(users[3]).post(club.url("calendar"))
    assert statuses(*addresses) == [200] * 4
    client_of(north).post(club.url("calendar"))
    claims.release(club["East"], club.organiser)
    organising.replace_link(club.league, VIEW_LINK, club.organiser)
    assert statuses(*addresses, address_of(club, north)) == [404, 404, 200, 404, 200]
    assert statuses(address_of(club, club.user_for("East")), addresses[1]) == [200, 404]
    organising.delete_league(club.league)
    assert (statuses(addresses[2]), League.with_deleted.exists()) == ([404], False)
    assert not Link.objects.exists()
