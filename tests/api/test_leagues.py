import pytest

from rummy_site.api import shapes
from scorepad.leagues import seasons
from scorepad.leagues.models import Entry, Season
from tests.support.api import Program, refusal
from tests.support.leagues import Club, march

RESULT = {"players": ["north", "East"], "totals": [180, 9.5], "date": "2025-03-05", "command": "a"}


@pytest.fixture
def club(db):
    club = Club()
    club.result(march(1), North=10, East=20)
    seasons.add_season(club.league, "Spring", march(2), march(31))
    return club


@pytest.fixture
def member(club):
    return Program(club.user_for("North"))


def enter(program, club, **changes):
    return program.post(f"leagues/{club.league.slug}/matches", **RESULT | changes)


def test_a_result_is_entered_once_and_read_back(club, member, monkeypatch):
    first, again = enter(member, club), enter(member, club)
    assert (first.status_code, again.status_code, first.json()) == (201, 200, again.json())
    assert first.json() == {
        "id": Entry.objects.last().match.slug,
        "date": "2025-03-05",
        "kind": "paper",
        "status": "finished",
        "counts": True,
        "rated": True,
        "players": ["North", "East"],
        "totals": [180, 9.5],
        "places": [1, 2],
    }
    (league,) = member.get("leagues")["leagues"]
    path = f"leagues/{league['id']}"
    assert member.get(path) == {**league, "seasons": ["Spring"], "players": ["East", "North"]}
    for query, played in (("", 2), ("?season=spring", 1)):
        rows = member.get(f"{path}/standings{query}")["standings"]
        assert [row["played"] for row in rows] == [played] * 2
    assert [(row["place"], row["player"]) for row in rows] == [(1, "North"), (2, "East")]
    assert refusal(member.ask("GET", f"{path}/standings?season=Winter")) == (404, "not_found")
    monkeypatch.setattr(shapes, "PAGE_SIZE", 1)
    assert member.get(f"{path}/matches") == {"matches": [first.json()], "next_page": 2}
    last = member.get(f"{path}/matches?page=2")
    assert (last["matches"][0]["date"], last["next_page"]) == ("2025-03-01", None)


def test_the_same_result_from_someone_else_needs_confirming(club, member):
    enter(member, club)
    organiser = Program(club.organiser)
    assert refusal(enter(organiser, club)) == (409, "unconfirmed")
    assert enter(organiser, club, confirmed=True).status_code == 201


def test_a_closed_season_takes_only_an_organisers_confirmed_result(club, member):
    Season.objects.update(closed=True)
    organiser = Program(club.organiser)
    assert refusal(enter(member, club, confirmed=True)) == (409, "refused")
    assert refusal(enter(organiser, club)) == (409, "unconfirmed")
    assert Entry.objects.count() == 1
    assert enter(organiser, club, confirmed=True).status_code == 201


def test_a_result_that_cannot_be_is_told_why(club, member):
    for changes, cause in (
        ({"players": ["North", "Nobody"]}, "Nobody"),
        ({"players": ["North", "north"]}, "twice"),
        ({"totals": [1]}, "one number for each"),
        ({"totals": None}, "one number for each"),
        ({"places": []}, "one number for each"),
        ({"date": "2025-02-30"}, "date"),
        ({"date": "2999-01-01"}, "not come yet"),
    ):
        assert cause in enter(member, club, **changes).json()["message"]
    assert Entry.objects.count() == 1
    assert enter(member, club, totals=None, places=[2, 1]).json()["places"] == [2, 1]
