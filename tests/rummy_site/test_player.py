"""A player's own page, and how their home page begins."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.guests import create_guest, listed_player
from games.accounts.names import rename
from games.careers import Career
from games.engine.rules import Rules
from games.live import seating
from games.models import Match
from games.permissions import SCORE_ROLE, WATCH_ROLE
from scorepad.leagues.matches import editing
from scorepad.leagues.people import merges
from scorepad.pad.matches import open_pad, stop
from tests.scorepad.pad.helpers import add, holder, new_pad
from tests.support.leagues import Club, account, client_of, march
from tests.support.pages import Forms
from tests.support.tables import Game, stacked

pytestmark = pytest.mark.django_db


def won_by_north(game):
    hands = ("AH 2H 3H 4H 5H 6H 7H 8H 9H 10H", "KS QD JC 9S 7D 5C 3S KD QC JS")
    game.start(stacked(*hands, stock="JH"))
    return game.move("draw", "play AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH")


def one_round(**who):
    return Game(rules=Rules(rounds=1), **who)


def figures(user):
    return {figure.title: figure.text for figure in Career(user).figures}


def record(rivalries):
    return {rivalry.rival.name: tuple(rivalry[1:]) for rivalry in rivalries}


def computer_button(client):
    page = client.get("/").text
    assert page.count('data-action="computer"') == 1
    return next(values for _attrs, values, _ in Forms(page).found if "level" in values)


def test_pads_add_up_and_only_finished_ones_count():
    north = create_guest("North")
    best = new_pad("0, 7, 30", "4!, 6, 12", keeper=north, rounds=2)
    new_pad("5!, 3, 20", keeper=north, rounds=1)
    new_pad("3, 5!, 20", keeper=north, rounds=1)
    new_pad("0, 100, 100", keeper=north, rounds=2)
    stop(north, new_pad("0, 100, 100", keeper=north, rounds=2))
    assert figures(north) == {
        **{"Played": "3", "Won": "2", "Most wins in a row": "1", "Best round": "62"},
        **{"Rounds won": "3", "Knocks": "2", "Times gone out": "1"},
        **{"Undercuts made": "1", "Times undercut": "1"},
    }
    career = Career(north)
    assert record(career.friends) == {"East": (2, 0, 1), "South": (2, 1, 0)}
    assert career.best_match == best
    assert [played.own.place for _match, played in career.recent] == [1, 2, 1]
    assert career.chart.series[0].values == [100, 62.5, 75]


def test_one_friend_is_one_row_online_on_a_pad_and_in_a_league():
    game = won_by_north(one_round())
    north, east = game.users
    new_pad("9, 2!", players=2, keeper=north, rounds=1)
    club = Club()
    club.user_for("North", north)
    club.result(North=10, Eest=10)
    merges.merge(club["Eest"], club["East"], club.organiser)
    editing.set_deleted(club.result(North=0, East=99), True, club.organiser)
    assert record(Career(north).friends) == {"East": (1, 1, 1)}
    assert record(Career(east).friends) == {"North": (0, 0, 1)}
    assert not Career(club.organiser).played


def test_results_under_a_misspelling_of_ones_own_name_count_once_it_is_merged():
    club = Club()
    north = club.user_for("North")
    club.result(Nort=10, East=0)
    merges.merge(club["Nort"], club["North"], club.organiser)
    assert record(Career(north).friends) == {"East": (1, 0, 0)}


def test_two_users_of_one_name_stay_apart():
    north = create_guest("North")
    for _ in range(2):
        east = listed_player(create_guest("East"), "East")
        players = [listed_player(north, "North"), east]
        add(open_pad(north, players, Rules(rounds=1), march(1)), "0, 9")
    assert [rivalry.played for rivalry in Career(north).friends] == [1, 1]


def test_someone_elses_pad_counts_for_a_namesake_who_holds_its_link():
    match = new_pad("0, 7, 30", rounds=1)
    assert figures(holder(match, SCORE_ROLE, "north"))["Won"] == "1"
    assert figures(holder(match, WATCH_ROLE, "East"))["Played"] == "1"
    for outsider in (holder(match, SCORE_ROLE, "West"), create_guest("North"), match.created_by):
        assert not Career(outsider).played


def test_a_nameless_keeper_is_told_how_to_make_a_pad_count():
    keeper = create_guest()
    new_pad("0, 7, 30", keeper=keeper, rounds=1)
    assert "Give your name" in client_of(keeper).get("/you/").text
    rename(keeper, "North")
    assert figures(keeper)["Won"] == "1"


def test_a_seat_that_shares_the_device_is_a_friend():
    game = one_round(people=1, size=2)
    seating.add_companion(game.pk, game.host, "East")
    assert record(Career(won_by_north(game).host).friends) == {"East": (1, 0, 0)}


def test_a_win_moves_home_to_the_next_opponent_and_follows_a_guest_who_signs_in(client):
    assert computer_button(client)["level"] == ["level1"]
    assert "Your story starts with one round" in client.get("/you/").text
    client.force_login(won_by_north(one_round(people=1, bots=["level1"])).host)
    owner = account("Owner")
    client.post("/account/sign-in/", {"username": "owner", "password": "x"})

    page = client.get("/you/")
    assert "You have beaten 1 of the 10 opponents." in page.text
    assert record(Career(owner).computers) == {"Rabbit": (1, 0, 0)}
    assert "No sign-up" not in client.get("/").text
    client.post("/play/computer/", computer_button(client))
    started = Match.objects.latest("pk")
    assert (started.rules.rounds, started.seats.last().player.bot) == (1, "level2")


def test_only_my_own_win_is_shown_as_one_at_home():
    north, east = won_by_north(one_round()).users
    assert "You won" in client_of(north).get("/").text
    page = client_of(east).get("/").text
    assert "You won" not in page
    assert '<span class="badge"><bdi>North</bdi> won' in page


def test_home_leads_with_the_tables_that_wait_for_me():
    waiting = Game().start(stacked("AH", "2H"))
    north = waiting.host
    for _ in range(4):
        seating.join(Game(people=1, size=2).pk, north)
    page = client_of(north).get("/").text
    parts = [waiting.path, "turn against", "Next opponent", "Today’s puzzle", "Your open tables"]
    assert sorted(parts, key=page.index) == parts


def test_the_page_takes_as_many_queries_for_many_matches_as_for_one():
    north = won_by_north(one_round()).host
    client, club = client_of(north), Club()
    club.user_for("North", north)
    client.get("/you/")
    with CaptureQueriesContext(connection) as few:
        client.get("/you/")
    count = len(few)
    for number in range(10):
        new_pad("0, 7, 30", keeper=north, rounds=1)
        club.user_for(f"Friend {number}")
        club.result(North=1, **{f"Friend {number}": number})
    with CaptureQueriesContext(connection) as many:
        page = client.get("/you/").text
    assert len(many) == count
    assert all(f"Friend {number}" in page for number in range(10))
