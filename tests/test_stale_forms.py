"""Two people open the same form. Neither one's saving takes back what the other saved."""

import pytest
from django.urls import reverse
from django.utils import translation

from games.accounts.guests import listed_player
from games.engine.rules import PRESETS, Rules
from scorepad.leagues import seasons
from scorepad.leagues.nights import planning, running
from scorepad.pad.matches import open_pad
from tests.scorepad.pad.helpers import names, seat_ids
from tests.support.leagues import Club, client_of, march
from tests.support.pages import OpenForm

CONFLICT = "Someone else has changed"


@pytest.fixture
def club(db):
    return Club()


@pytest.fixture
def pad(club):
    players = [listed_player(club.organiser, name) for name in ("North", "East", "South")]
    return open_pad(club.organiser, players, Rules(), march(1))


@pytest.fixture
def two_of(club):
    browser = client_of(club.organiser)
    return lambda path, field: (OpenForm(browser, path, field), OpenForm(browser, path, field))


def pad_url(pad, name):
    return reverse(f"pad:{name}", args=[pad.slug])


def test_a_pads_names_and_order(pad, two_of):
    north, east, south = seat_ids(pad)
    first, second = two_of(pad_url(pad, "players"), "order")
    first.send(**{f"seat_{north}": "Centre"}, order=[south, north, east])
    second.send(**{f"seat_{east}": "West"})
    assert names(pad) == ["South", "Centre", "West"]


def test_a_conflict_keeps_what_was_typed_and_saving_again_uses_it(pad, two_of):
    north, east, south = seat_ids(pad)
    first, second = two_of(pad_url(pad, "players"), "order")
    first.send(**{f"seat_{north}": "Centre", f"seat_{south}": "Pole"}, order=[south, north, east])
    page = second.send(**{f"seat_{north}": "West"}, order=[east, north, south]).text
    assert "this to “\u2068Centre\u2069”" in page
    assert "changed the order" in page
    assert names(pad) == ["Pole", "Centre", "East"]
    second.send()
    assert names(pad) == ["East", "West", "Pole"]


def test_the_same_change_twice_is_no_conflict(pad, two_of):
    for form in two_of(pad_url(pad, "details"), "played_on"):
        assert form.send(played_on="2025-03-02", preset="quick").status_code == 302


def test_a_pads_date_dealer_and_rules(pad, two_of):
    first, second = two_of(pad_url(pad, "details"), "played_on")
    first.send(preset="quick", first_dealer=2)
    second.send(played_on="2025-03-02", preset="custom", knock_limit=3)
    pad.refresh_from_db()
    assert (pad.played_on, pad.first_dealer) == (march(2), 2)
    assert pad.rules.changes() == {**PRESETS["quick"].changes(), "knock_limit": 3}


def test_a_preset_shows_its_conflict_at_the_rule(pad, two_of):
    first, second = two_of(pad_url(pad, "details"), "played_on")
    first.send(preset="custom", target=200)
    assert CONFLICT in second.send(preset="quick").text
    assert (second.values["preset"], second.values["target"]) == (["custom"], ["75"])


def test_a_results_totals(club, two_of):
    match = club.result(North=150, East=12.5).match
    north, east = seat_ids(match)
    first, second = two_of(pad_url(match, "result"), f"total_{north}")
    first.send(**{f"total_{east}": 20})
    second.send(**{f"total_{north}": 160})
    assert [seat.total for seat in match.seats.all()] == [160, 20]


def test_a_nights_arrivals_and_leavers(club, two_of):
    north, east, south, west = (club[name] for name in ("North", "East", "South", "West"))
    night = running.open_night(club.league, [north, east])
    first, second = two_of(club.url("attendance", night.pk), "newcomers")
    first.send(present=[north.pk, south.pk], newcomers="Centre", table_size=2)
    second.send(present=[north.pk, east.pk, west.pk])
    night.refresh_from_db()
    assert {member.name for member in night.present.all()} == {"North", "South", "West", "Centre"}
    assert night.table_size == 2


def test_an_old_start_button_does_not_start_the_next_game(club, two_of):
    night = running.open_night(club.league, [club["North"], club["East"]])
    planning.propose(night)
    first, second = two_of(night.get_absolute_url(), "game")
    first.send(action="start")
    first.send(action="propose")
    assert second.send(action="start").status_code == 302
    assert club.league.entries.count() == 1


def test_a_leagues_details(club, two_of):
    first, second = two_of(club.url("details"), "time_zone")
    first.send(name="Renamed", preset="brisk")
    second.send(time_zone="Asia/Tehran")
    club.league.refresh_from_db()
    assert (club.league.name, club.league.time_zone) == ("Renamed", "Asia/Tehran")
    assert club.league.rules == PRESETS["brisk"]


def test_a_leagues_ranking_from_a_page_in_another_language(club):
    english, persian = client_of(club.organiser), client_of(club.organiser)
    persian.cookies["django_language"] = "fa"
    first, second = (OpenForm(one, club.url("scoring"), "minimum") for one in (english, persian))
    first.send(ranking="places", place_points="9 4")
    second.send(minimum="۷")
    translation.deactivate()
    league = club.league
    league.refresh_from_db()
    assert (league.ranking, league.place_points, league.minimum) == ("places", [9, 4], 7)


def test_a_season(club, two_of):
    season = seasons.add_season(club.league, "Spring", march(1), march(20))
    first, second = two_of(club.url("season", season.pk), "first_day")
    first.send(last_day="2025-03-31")
    second.send(name="March")
    season.refresh_from_db()
    assert (season.name, season.last_day) == ("March", march(31))


def test_a_member(club, two_of):
    first, second = two_of(club.url("member", club["North"].pk), "pinned_table")
    first.send(name="Centre")
    second.send(pinned_table=2)
    assert [(one.name, one.pinned_table) for one in club.league.members.all()] == [("Centre", 2)]


def test_a_league_matchs_players_and_day(club, two_of):
    entry, south, west = club.result(North=150, East=10), club["South"], club["West"]
    first, second = two_of(entry.get_absolute_url(), "seat_0")
    first.send(seat_0=south.pk)
    second.send(seat_1=west.pk)
    assert names(entry.match) == ["South", "West"]
    first, second = two_of(entry.get_absolute_url(), "day")
    first.send(day="2025-03-05")
    assert "5 Mar 2025" in second.send(day="2025-03-06").text
    entry.refresh_from_db()
    assert entry.day == march(5)


def test_ones_own_name_on_two_devices(club, two_of):
    first, second = two_of(reverse("accounts:profile"), "name")
    first.send(name="Centre")
    second.send()
    club.organiser.refresh_from_db()
    assert club.organiser.name == "Centre"


def test_a_post_that_does_not_say_what_it_saw_is_taken_whole(pad, two_of):
    first, second = two_of(pad_url(pad, "details"), "played_on")
    first.send(played_on="2025-03-02")
    second.send(shown=[])
    pad.refresh_from_db()
    assert pad.played_on == march(1)
