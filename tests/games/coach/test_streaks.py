import datetime
import json
import re
from functools import cache
from html import unescape

import pytest
from django.utils import timezone

from games.accounts.guests import create_guest
from games.accounts.models import User
from games.coach.analysis.puzzles import make_puzzle
from games.coach.models import DailyResult
from games.coach.streaks import Streak
from games.engine.notation import format_table
from rummy_site.abandoned import clean_up
from scorepad.exchange.personal.deletion import delete_account
from tests.support.leagues import account, client_of, march

from .test_progress import SIGN_UP

pytestmark = pytest.mark.django_db

MONDAY, TUESDAY = march(3), march(4)
TEHRAN, HAWAII = 210, -600


@pytest.fixture(autouse=True)
def set_clock(monkeypatch, settings):
    """Sets the time in UTC, which starts as Monday noon."""

    def set_to(day, hour, minute=0):
        moment = datetime.datetime.combine(day, datetime.time(hour, minute), datetime.UTC)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    settings.TIME_ZONE = "UTC"
    set_to(MONDAY, 12)
    return set_to


def path_of(day):
    return f"/learn/puzzles/day/{day}/"


@cache
def way_out(day):
    return f"play {format_table(make_puzzle('easy', str(day)).solution.table)}"


def solve(client, day=MONDAY):
    return client.post(path_of(day), {"version": 0, "move": way_out(day)}).text


def hint(client, have, path=None, **more):
    return client.post(path or path_of(MONDAY), {"version": 0, "have": have, **more}).json()


def results():
    return list(DailyResult.objects.order_by("day").values_list("day", "hints"))


def shared(page):
    return unescape(re.search(r'id="result-text"[^>]*>(.*?)</textarea>', page, re.DOTALL)[1])


@pytest.mark.parametrize(
    ("days", "now", "best"),
    # Up to today: a digit is the hints taken, 3 is being shown, and a dot a day without a result.
    [("...", 0, 0), ("012", 3, 3), ("00.", 2, 2), ("00..", 0, 2), ("003", 0, 2), ("00030.", 1, 3)],
)
def test_a_streak_is_the_days_solved_in_a_row(days, now, best):
    hints = {march(n): int(mark) for n, mark in enumerate(days, start=1) if mark != "."}
    streak = Streak(march(len(days)), hints)
    assert (streak.days, streak.best) == (now, best)


def test_two_days_make_a_streak_that_the_home_page_shows(client, set_clock):
    assert "Solved with no hints" in solve(client)
    solve(client)
    set_clock(TUESDAY, 12)
    assert "1 day in a row" in client.get("/").text
    assert "2 days in a row" in solve(client, TUESDAY)
    assert results() == [(MONDAY, 0), (TUESDAY, 0)]
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("hour", "offset", "day"),
    [(21, TEHRAN, TUESDAY), (20, TEHRAN, MONDAY), (9, HAWAII, march(2)), (21, "1e9", MONDAY)],
)
def test_the_day_is_the_devices(client, set_clock, hour, offset, day):
    set_clock(MONDAY, hour)
    client.cookies["utc_offset"] = offset
    assert client.get("/learn/puzzles/today/").url == path_of(day)


def test_a_first_visit_is_told_that_its_day_is_a_guess(client):
    assert 'name="guessed-day"' in client.get(path_of(MONDAY)).text
    client.cookies["utc_offset"] = 0
    assert 'name="guessed-day"' not in client.get(path_of(MONDAY)).text


def test_tomorrows_puzzle_opens_only_where_it_is_tomorrow(client, set_clock):
    set_clock(MONDAY, 21)
    assert client.get(path_of(TUESDAY)).status_code == 404
    client.cookies["utc_offset"] = TEHRAN
    assert "1 day in a row" in solve(client, TUESDAY)


@pytest.mark.parametrize(("hour", "counts"), [(0, True), (1, False)])
def test_a_puzzle_counts_until_an_hour_after_its_midnight(client, set_clock, hour, counts):
    set_clock(TUESDAY, hour, 30)
    assert ("1 day in a row" in solve(client)) is counts
    assert bool(results()) is counts


def test_hints_come_one_at_a_time_and_are_counted_once_across_a_reload(client):
    first, second = hint(client, 0), hint(client, 1)
    assert [len(answer["steps"]) for answer in (first, second)] == [1, 2]
    assert "lay" not in str(second)
    client.get(path_of(MONDAY))
    hint(client, 0)
    assert "Solved with 2 hints" in solve(client)


def test_the_answer_is_shown_only_after_a_warning_and_is_no_solving(client):
    assert set(hint(client, 2)) == {"question", "yes"}
    assert not results()
    assert "lay" in hint(client, 2, agreed=1)["steps"][-1]
    elsewhere = client_of(User.objects.get())
    for device in (client, elsewhere):
        assert "does not count as solved" in solve(device)
    assert results() == [(MONDAY, 3)]
    assert "Shown" in client.get("/").text


def test_a_look_at_the_answer_after_solving_takes_nothing_away(client):
    solve(client)
    assert "steps" in hint(client, 2)
    assert "Solved with no hints" in solve(client)


def test_a_numbered_puzzle_tells_solving_from_being_shown_too(client):
    path = "/learn/puzzles/easy/1/"
    move = {"version": 0, "move": way_out("1")}
    assert "Solved! You went out." in client.post(path, move).text
    hint(client, 2, path)
    assert "does not count as solved" in client.post(path, move).text


def test_the_shared_result_names_no_card_and_is_there_on_coming_back(client, settings):
    settings.RUMMY_SHARE_URL = "https://rummy.example"
    hint(client, 0)
    assert shared(solve(client)) == shared(client.get(path_of(MONDAY)).text)
    assert shared(solve(client)).splitlines() == [
        "Carousel Rummy’s puzzle of 3 Mar 2025 (Easy)",
        "⭐⭐ Solved with 1 hint",
        "https://rummy.example/learn/puzzles/today/",
    ]
    persian = shared(client.get(path_of(MONDAY), headers={"accept-language": "fa"}).text)
    assert not re.search("[A-Za-z0-9]", persian.rpartition("\n")[0])


def test_a_guests_days_join_those_of_the_account_that_they_sign_in_to(client):
    north = account("North")
    north.daily_results.create(day=march(2), hints=0)
    solve(client)
    client.post("/account/sign-in/", {"username": "north", "password": "x"})
    assert "2 days in a row" in client_of(north).get("/").text
    assert json.loads(client.get("/account/data/").getvalue())["daily_puzzles"] == [
        {"day": "2025-03-02", "hints": 0},
        {"day": "2025-03-03", "hints": 0},
    ]


def test_results_outlast_signing_up_and_go_with_the_account(client):
    solve(client)
    client.post("/account/sign-up/", SIGN_UP)
    east = User.objects.get(username="east")
    assert "1 day in a row" in client_of(east).get("/you/").text
    delete_account(east)
    assert not results()


def test_a_day_solved_under_the_first_release_still_counts(client):
    session = client.session
    session["coach:daily"] = "2025-03-02"
    session.save()
    assert "2 days in a row" in solve(client)


def test_puzzles_keep_no_guest_who_cannot_come_back():
    guest = create_guest()
    guest.daily_results.create(day=MONDAY, hints=0)
    User.objects.update(date_joined=timezone.now() - datetime.timedelta(days=400))
    assert clean_up().guests == 1
    assert not results()
