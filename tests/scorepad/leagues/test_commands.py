import csv
import io

import pytest
from django.core.management import CommandError, call_command

from scorepad.leagues import seasons
from scorepad.leagues.demo import add_demo
from scorepad.leagues.models import Standing
from scorepad.leagues.nights.state import State
from scorepad.leagues.people import members
from tests.support.leagues import account, client_of, march


def run(*arguments):
    out = io.StringIO()
    call_command(*arguments, stdout=out, stderr=io.StringIO())
    return out.getvalue()


def table(*options):
    return list(csv.DictReader(io.StringIO(run("standings", "--league", "compass club", *options))))


def test_standings_lists_everyone_who_has_played(club):
    club.result(**{"North": 9, "=1+1": 5, "East, Far": 0})
    club["Never played"]
    members.set_retired(club["East, Far"], True, None)
    rows = table()
    assert list(rows[0])[:6] == ["place", "player", "played", "won", "share", "rating"]
    assert [list(row.values())[:5] for row in rows] == [
        ["1", "North", "1", "1", "1.0000"],
        ["2", "'=1+1", "1", "0", "0.5000"],
        ["3", "East, Far", "1", "0", "0.0000"],
    ]


def test_standings_of_a_season_and_after_a_rebuild(club):
    club.result(march(1), North=1, East=0)
    club.result(march(9), South=1, West=0)
    seasons.add_season(club.league, "Late", march(5), march(31))
    assert [row["player"] for row in table("--season", "late")] == ["South", "West"]
    before = table()
    Standing.objects.all().delete()
    assert table("--rebuild") == before


@pytest.mark.parametrize("command", ["standings", "organiser_link"])
def test_an_unknown_league_is_refused_with_the_known_ones(club, command):
    with pytest.raises(CommandError, match=r"no league called “Other”.*Compass Club"):
        run(command, "--league", "Other")


def test_the_organiser_link_lets_one_person_back_in(club):
    earlier, path = (run("organiser_link", "--league", "Compass Club").strip() for _ in range(2))
    first, second = client_of(account("North")), client_of(account("East"))
    assert first.post(earlier).status_code == 404
    first.post(path)
    assert first.get(club.url("manage")).status_code == 200
    assert second.post(path).status_code == 404


def test_a_guest_who_comes_by_the_organiser_link_makes_an_account_first(club, client):
    page = client.post(run("organiser_link", "--league", "Compass Club").strip(), follow=True)
    assert "One step is left" in page.text
    sign_up = client.get(club.url("manage")).url
    client.post(
        sign_up,
        {
            "name": "North",
            "username": "north",
            "password1": "a long phrase",
            "password2": "a long phrase",
        },
    )
    assert client.get(club.url("manage")).status_code == 200


def test_the_demo_has_a_champion_and_a_season_under_way_each_time(db, client):
    add_demo()
    page = client.post(add_demo()["league"], follow=True)
    league, rows = page.context["league"], page.context["table"].rows
    assert league.name == "Compass Card Club 2"
    assert league.seasons.get(closed=True).champions.count() == 1
    assert not page.context["season"].is_over
    assert {row.ranked for row in rows} == {True, False}
    assert any(row.movement for row in rows)
    cup = league.nights.get(format="championship", ended=True)
    assert [game.title for game in State(cup).bracket] == ["Semi-finals", "Final"]
    assert State(cup).champion.name in client.get(cup.get_absolute_url()).text
    planned = league.nights.coming(league)[0]
    assert "6 people are going" in client.get(planned.get_absolute_url()).text
