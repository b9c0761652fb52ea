import pytest
from django.urls import reverse

from games.engine.rules import Rules
from scorepad.leagues import organising, seasons
from scorepad.leagues.models import League
from scorepad.leagues.standings import cache
from scorepad.leagues.standings.order import places_of
from scorepad.leagues.standings.tally import Merit
from scorepad.pad import rounds
from tests.support.leagues import Club, march, round_entry

TYPED = {"ranking": "wins", "place_points": "5 3 2 1", "minimum": "0"}


def break_ties_by(club, *order):
    scoring = {"ranking": "wins", "minimum": 0, "tie_breaks": list(order)}
    organising.change_scoring(club.league, scoring, club.organiser)


@pytest.mark.parametrize(
    ("order", "places"),
    [
        ([], [1, 1, 1, 1]),
        (["wins"], [1, 2, 2, 2]),
        (["points", "wins"], [4, 1, 1, 3]),
        (["cards_left"], [4, 3, 2, 1]),
        # Among all four, and then among those whom wins leave level.
        (["head_to_head"], [2, 4, 1, 3]),
        (["wins", "head_to_head"], [1, 4, 2, 3]),
        (["points", "head_to_head"], [4, 2, 1, 3]),
    ],
)
def test_each_tie_break_parts_only_those_who_are_level_so_far(order, places):
    merits = {
        1: Merit(3, 0.5, 2, 10, None, {"2": 1, "9": -7}),
        2: Merit(3, 0.5, 1, 90, 20, {"1": -1, "3": -2}),
        3: Merit(3, 0.5, 1, 90, 12.5, {"2": 2}),
        4: Merit(3, 0.5, 1, 50, 0, {}),
        9: Merit(3, 0.1, 9, 900, 0, {"1": 7}),
    }
    assert places_of(merits, order) == dict(enumerate(places, start=1)) | {9: 5}


def test_the_organiser_orders_the_tie_breaks_and_the_page_says_how(club, organiser):
    club.result(North=2, East=1)
    club.result(East=500, South=0)
    club.rank_by("wins")
    assert club.places() == {"East": 1, "North": 2, "South": 3}
    typed = TYPED | {"tie_breaks": ["head_to_head", "", "points", "head_to_head"]}
    page = organiser.post(club.url("scoring"), typed, follow=True).text
    assert "the others who are tied, then more points. Players still tied" in page
    assert club.places() == {"North": 1, "East": 2, "South": 3}
    organiser.post(club.url("scoring"), TYPED)
    refused = organiser.post(club.url("scoring"), TYPED | {"tie_breaks": ["age"]})
    assert refused.context["form"].has_error("tie_breaks")
    assert League.objects.get().tie_breaks == ["head_to_head", "points"]


def test_cards_left_follow_new_results_and_a_correction_that_changes_no_total(db):
    club = Club(rules=Rules(rounds=1))
    break_ties_by(club, "cards_left")
    club.rows()
    match = club.start("North", "East", "South").match
    round_id = club.score(match, 0, 10, 20)
    assert club.places() == {"North": 1, "East": 2, "South": 3}
    rounds.change_round(club.organiser, match, round_id, round_entry(match, (0, 20, 10)))
    assert club.places() == {"North": 1, "South": 2, "East": 3}
    # Playing more does not count against anyone: South has 22 in two rounds, East 20 in one.
    club.score(club.start("North", "South").match, 0, 12)
    running = club.rows()
    assert [(name, row.tally.left_a_round) for name, row in running.items()] == [
        ("North", 0),
        ("South", 11),
        ("East", 20),
    ]
    cache.rebuild(club.league)
    assert club.rows() == running


def test_a_closed_season_keeps_its_tie_breaks_and_movement_uses_them(club):
    break_ties_by(club, "head_to_head")
    season = seasons.add_season(club.league, "March", march(1), march(31))
    club.result(march(1), North=2, East=1)
    club.result(march(1), East=500, South=0)
    club.result(march(2), East=0, North=0)
    break_ties_by(club, "points")
    season.refresh_from_db()
    assert [(name, row.movement) for name, row in club.rows(season).items()] == [
        ("North", 0),
        ("East", 0),
        ("South", 0),
    ]
    assert club.places() == {"East": 1, "North": 2, "South": 3}


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ({}, Rules(place_ties="cards_left")),
        ({"preset": "quick"}, Rules(target=75, place_ties="cards_left")),
        ({"preset": "standard", "place_ties": "shared"}, Rules()),
    ],
)
def test_a_new_league_is_offered_cards_left_and_an_old_one_keeps_its_ways(
    club, organiser, typed, rules
):
    offered = organiser.get(reverse("leagues:new")).context["rules_form"]
    assert (offered["preset"].value(), offered["place_ties"].value()) == ("standard", "cards_left")
    organiser.post(reverse("leagues:new"), {"name": "New", "time_zone": "UTC", **typed})
    new = League.objects.get(name="New")
    assert new.rules == rules
    assert new.tie_breaks == ["wins", "points", "head_to_head", "cards_left"]
    old = League.objects.get(pk=club.league.pk)
    assert (old.rules, old.tie_breaks) == (Rules(), ["wins", "points"])


def test_a_leader_who_last_played_years_ago_is_listed_after_the_others_if_the_league_chooses(
    club, organiser
):
    season = seasons.add_season(club.league, "March", march(1), march(31))
    club.result(march(1), North=9, East=0)
    club.result(march(2), North=9, East=0)
    club.result(club.league.today(), East=1, South=0)
    organiser.post(club.url("scoring"), TYPED | {"ended": "leave"})
    assert club.places() == {"North": 1, "East": 2, "South": 3}
    organiser.post(club.url("scoring"), TYPED | {"ended": "leave", "inactive_after": "12"})
    assert club.places() == {"East": 1, "South": 2, "North": 3}
    page = organiser.get(club.url("standings", season="all")).text.split("<tbody>")[1]
    assert page.index("South") < page.index("Inactive") < page.index("North")
    assert club.places(season)["North"] == 1
    club.result(club.league.today(), North=0, South=0)
    assert club.places()["North"] == 1
