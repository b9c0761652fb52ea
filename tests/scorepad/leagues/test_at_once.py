"""A rival's write commits after a request has read its rows, and before it takes its lock."""

import pytest
from django.db import connection
from django.urls import reverse

from games.accounts.guests import listed_player
from games.web.refusals import Refused
from scorepad.leagues import seasons
from scorepad.leagues.matches import editing
from scorepad.leagues.models import Season
from scorepad.leagues.nights import running
from scorepad.leagues.people import members, merges
from scorepad.pad.matches import open_pad
from tests.support.leagues import march


def overtaken(browser, address, data):
    """Post twice. All of one post happens as the other begins its first transaction."""
    first = []

    def let_rival_in(execute, sql, *rest):
        if sql.startswith("SAVEPOINT") and not first:
            first.append(None)
            first[0] = browser.post(address, data)
        return execute(sql, *rest)

    with connection.execute_wrapper(let_rival_in):
        second = browser.post(address, data)
    return first[0].status_code, second.status_code


def test_a_pad_is_deleted_once(club, organiser):
    players = [listed_player(club.organiser, name) for name in ("North", "East")]
    match = open_pad(club.organiser, players, club.league.rules, march(1))
    assert overtaken(organiser, reverse("pad:delete", args=[match.slug]), {}) == (302, 404)


def test_a_night_is_ended_once(club, organiser):
    night = running.open_night(club.league, [club["North"], club["East"]])
    assert overtaken(organiser, club.url("night_act", night.pk), {"action": "end"}) == (302, 409)


def test_a_member_is_removed_once(club, organiser):
    address = club.url("member_act", club["North"].pk)
    assert overtaken(organiser, address, {"action": "remove"}) == (302, 404)


def test_a_season_is_deleted_once(club, organiser):
    season = seasons.add_season(club.league, "Spring", march(1), march(9))
    address = club.url("season_act", season.pk)
    assert overtaken(organiser, address, {"action": "delete"}) == (302, 404)
    assert club.league.changes.filter(action="season_deleted").count() == 1


def test_a_league_is_deleted_once(club, organiser):
    assert overtaken(organiser, club.url("delete"), {"name": club.league.name}) == (302, 404)


def test_a_member_is_retired_once(club, organiser):
    address = club.url("member_act", club["North"].pk)
    assert overtaken(organiser, address, {"action": "retire"}) == (302, 302)
    assert club.league.changes.filter(action="retired").count() == 1


def test_the_second_of_two_equal_results_is_asked_about(club, organiser):
    two = [club["North"], club["East"]]
    address = club.url("result", players=[member.pk for member in two], day=march(1))
    totals = {f"total_{member.player_id}": 150 + member.pk for member in two}
    assert overtaken(organiser, address, totals) == (302, 200)
    assert club.league.entries.count() == 1


def test_the_second_of_two_equal_new_matches_is_asked_about(club, organiser):
    players = [club["North"].pk, club["East"].pk]
    data = {"players": players, "day": club.league.today(), "kind": "paper"}
    assert overtaken(organiser, club.url("new_match"), data) == (302, 200)
    assert club.league.entries.count() == 1


@pytest.mark.parametrize("change", ["merged", "removed"])
def test_a_seat_is_not_given_to_a_name_that_has_just_changed(club, change):
    entry = club.result(North=150, East=20)
    chosen = [club["North"].player, club["Nord"].player]
    if change == "merged":
        merges.merge(club["Nord"], club["North"], None)
    else:
        members.remove_member(club["Nord"])
    with pytest.raises(Refused, match="twice" if change == "merged" else "deleted"):
        editing.reseat(entry, chosen, None)


def test_saving_a_season_does_not_reopen_it(club):
    season = seasons.add_season(club.league, "Spring", march(1), march(9))
    seasons.close(Season.objects.get(), None)
    season.name = "Early spring"
    seasons.save(season, None)
    assert Season.objects.values_list("name", "closed").get() == ("Early spring", True)
