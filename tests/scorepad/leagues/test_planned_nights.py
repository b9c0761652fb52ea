import datetime

import pytest

from games.web.refusals import Refused
from scorepad.leagues.nights import boards, upcoming
from tests.support.leagues import client_of

pytestmark = pytest.mark.usefixtures("noon")


def plan(club, organiser, days=0, **more):
    day = club.league.today() + datetime.timedelta(days)
    return organiser.post(
        club.url("plan_night"), {"day": day, "starts_at": "19:30", "weeks": 1} | more
    )


def test_a_weekly_night_can_be_called_off_for_one_week_or_for_good(club, organiser):
    plan(club, organiser, weeks=5, starts_at="۱۹:۳۰")
    nights = list(club.league.nights.coming(club.league))
    assert [(night.day - nights[0].day).days for night in nights] == [0, 7, 14, 21, 28]
    assert {night.starts_at for night in nights} == {datetime.time(19, 30)}
    organiser.post(club.url("night_act", nights[1].pk), {"action": "cancel"})
    organiser.post(club.url("night_act", nights[3].pk), {"action": "cancel-later"})
    assert list(club.league.nights.coming(club.league)) == [nights[0], nights[2]]


def test_a_cancelled_night_says_so_to_an_answer_and_at_its_addresses(club, organiser):
    plan(club, organiser, 1)
    night_id, said = club.league.nights.get().pk, "has been cancelled."
    member, came_from = client_of(club.user_for("North")), club.url("standings")
    organiser.post(club.url("night_act", night_id), {"action": "cancel"})
    answer = member.post(
        club.url("night_answer", night_id), {"action": "going"}, follow=True, HTTP_REFERER=came_from
    )
    assert answer.redirect_chain == [(came_from, 302)]
    assert said in answer.text
    for route in ("night", "night_tv", "night_post", "attendance", "replan_night"):
        page = organiser.get(club.url(route, night_id))
        assert (page.status_code, said in page.text) == (404, True), route


def test_a_time_that_has_passed_or_is_taken_is_refused(club, organiser):
    assert "has passed" in plan(club, organiser, -1).text
    assert "has passed today" in plan(club, organiser, starts_at="09:00").text
    plan(club, organiser, 14)
    assert "already planned" in plan(club, organiser, weeks=3).text
    assert club.league.nights.count() == 1


def test_today_is_the_leagues_own(club, organiser):
    # At noon in Greenwich it is tomorrow there.
    today = club.league.today()
    club.league.time_zone = "Pacific/Kiritimati"
    club.league.save()
    with pytest.raises(Refused, match="has passed"):
        upcoming.plan_nights(club.league, today)


def test_answers_fill_the_list_of_who_is_here(club, organiser):
    plan(club, organiser)
    night = club.league.nights.get()
    url, act = club.url("night_answer", night.pk), club.url("night_act", night.pk)
    phones = [client_of(club.user_for(name)) for name in ("North", "East", "South")]
    assert url in phones[0].get("/").text
    assert "takes two" in organiser.post(act, {"action": "open"}).text
    for phone in phones:
        assert phone.post(url, {"action": "going", "from": "home"}).url == "/"
    phones[2].post(url, {"action": "not-going"})
    assert "2 people are going" in organiser.get(night.get_absolute_url()).text
    for _tap in range(2):
        assert organiser.post(act, {"action": "open"}).status_code == 302
    (table,) = boards.preview(night).tables
    assert {member.name for member in table.members} == {"North", "East"}
    assert "has begun already" in phones[2].post(url, {"action": "going"}).text


def test_a_night_opens_on_its_day_and_keeps_its_answers_when_moved(club, organiser):
    plan(club, organiser, 3)
    night = club.league.nights.get()
    for name in ("North", "East"):
        upcoming.answer(night, club[name], True)
    with pytest.raises(Refused, match="Move it to today"):
        upcoming.open_planned(night)
    organiser.post(club.url("replan_night", night.pk), {"day": club.league.today()})
    upcoming.open_planned(night)
    assert (night.planned, night.present.count()) == (False, 2)


def test_seating_is_offered_only_once_two_are_going(club, organiser):
    plan(club, organiser)
    night = club.league.nights.get()
    for name in ("North", "East"):
        page = organiser.get(night.get_absolute_url()).text
        assert ("Tick who is here" in page, "Seat everyone" in page) == (True, False)
        upcoming.answer(night, club[name], True)
    assert "Seat everyone" in organiser.get(night.get_absolute_url()).text


def test_no_second_night_is_offered_for_tonight(club, organiser):
    assert club.url("new_night") in organiser.get(club.url("nights")).text
    plan(club, organiser)
    assert club.url("new_night") not in organiser.get(club.url("nights")).text
    assert organiser.get(club.url("new_night")).url == club.url("nights")
