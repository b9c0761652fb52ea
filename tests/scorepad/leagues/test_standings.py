import pytest

from scorepad.leagues import seasons
from scorepad.leagues.matches import editing
from scorepad.leagues.people import members
from scorepad.leagues.standings.ratings import TRAIL_LENGTH, Skill
from scorepad.leagues.standings.table import standings
from tests.support.leagues import Club, march


def test_share_is_the_mean_of_opponents_beaten_with_a_tie_as_half(club):
    club.result(North=30, East=20, South=20, West=10, Centre=0)
    club.result(North=0, East=5)
    shares = {name: row.tally.share for name, row in club.rows().items()}
    assert shares == {"North": 0.5, "East": 0.8125, "South": 0.625, "West": 0.25, "Centre": 0}


def test_two_players_who_tie_both_keep_the_place_the_win_and_the_same_rating(club):
    club.rank_by("places")
    club.result(North=100, East=100, South=5)
    rows = club.rows()
    assert club.places() == {"East": 1, "North": 1, "South": 3}
    assert [(row.tally.won, row.score) for row in rows.values()] == [(1, 5), (1, 5), (0, 2)]
    assert rows["North"].tally.rating == rows["East"].tally.rating > 1000


def test_ties_break_by_wins_and_then_by_points(club):
    club.rank_by()
    club.result(North=10, South=0)
    club.result(North=0, South=20)
    club.result(East=500, West=500)
    club.result(Zenith=900, Centre=600, Nadir=0)
    assert [row.score for row in club.rows().values()][1:-1] == [0.5] * 5
    assert club.places() == {
        "Zenith": 1,
        "East": 2,
        "West": 2,
        "South": 4,
        "North": 5,
        "Centre": 6,
        "Nadir": 7,
    }


@pytest.mark.parametrize(
    ("ranking", "best_of", "scores"),
    [
        ("share", None, {"South": 1, "North": 0.5, "East": 0.333333333}),
        ("share", 2, {"South": 1, "North": 0.75, "East": 0.5}),
        ("wins", None, {"North": 1, "East": 1, "South": 1}),
        ("points", None, {"North": 130, "East": 60, "South": 30}),
        ("points", 1, {"North": 100, "East": 50, "South": 30}),
        ("places", None, {"North": 11, "East": 10, "South": 5}),
        ("places", 2, {"North": 8, "East": 8, "South": 5}),
    ],
)
def test_the_organiser_picks_what_ranks(club, ranking, best_of, scores):
    club.result(North=100, East=0)
    club.result(North=10, East=50)
    club.result(North=20, East=10, South=30)
    club.rank_by(ranking, best_of)
    assert [(name, row.score) for name, row in club.rows().items()] == list(scores.items())


def test_ranking_by_rating_leaves_out_whoever_has_none(club):
    club.rank_by("rating")
    club.result(North=1, East=0)
    entry = club.start("South", "West")
    entry.match.rated = False
    entry.match.save()
    club.score(entry.match, 0, 150)
    assert {name: row.ranked for name, row in club.rows().items()} == {
        "North": True,
        "East": True,
        "South": False,
        "West": False,
    }


def test_the_minimum_grows_with_a_young_season_and_puts_others_below(club):
    club.result(South=1, North=0)
    assert club.rows()["South"].place == 1
    minimums = []
    for _ in range(11):
        club.result(North=1, East=0)
        minimums.append(standings(club.league).minimum)
    assert minimums == [1, 2, 2, 3, 3, 4, 4, 5, 5, 5, 5]
    assert [(name, row.ranked) for name, row in club.rows().items()] == [
        ("North", True),
        ("East", True),
        ("South", False),
    ]


def test_a_season_that_is_over_asks_for_the_whole_minimum(club):
    season = seasons.add_season(club.league, "March", march(1), march(31))
    for _ in range(5):
        club.result(North=1, East=0)
    assert standings(club.league, season).minimum == 5


def test_movement_is_since_the_day_of_play_before_and_form_is_the_last_five(club):
    club.rank_by("wins")
    club.result(march(1), North=9, East=5, South=0)
    for _ in range(5):
        club.result(march(2), South=9, West=0)
    rows = club.rows()
    assert {name: row.movement for name, row in rows.items()} == {
        "South": 2,
        "North": -1,
        "East": -1,
        "West": None,
    }
    assert [place for place, _entry in rows["South"].tally.form] == [1] * 5


def test_a_new_player_is_provisional_until_ten_rated_matches(club):
    for _ in range(9):
        club.result(North=1, East=0)
    assert club.rows()["North"].tally.is_provisional
    club.result(North=1, East=0)
    assert not club.rows()["North"].tally.is_provisional


def test_a_negative_score_is_kept(club):
    club.result(North=-15, East=-2.5)
    assert {name: row.tally.points for name, row in club.rows().items()} == {
        "East": -2.5,
        "North": -15,
    }


def test_a_deleted_match_leaves_ratings_as_if_it_was_never_played(club):
    other = Club("Other")
    club.result(North=1, East=0)
    mistake = club.result(East=1, North=0, South=5)
    club.result(North=0, East=1)
    other.result(North=1, East=0)
    other.result(North=0, East=1)
    before = club.ratings()
    editing.set_deleted(mistake, True, club.organiser)
    assert club.ratings() == other.ratings()
    editing.set_deleted(mistake, False, club.organiser)
    assert club.ratings() == before


def test_two_matches_of_one_day_can_be_reordered_and_ratings_follow(club):
    club.result(North=1, East=0)
    second = club.result(North=0, East=1)
    before = club.ratings()
    editing.reorder(second, earlier=True, by=club.organiser)
    assert club.ratings() == {"North": before["East"], "East": before["North"]} != before


def test_a_retired_member_leaves_the_table_but_not_the_past(club):
    past = seasons.add_season(club.league, "March", march(1), march(31))
    club.result(North=9, East=5, South=0)
    before = club.ratings()
    members.set_retired(club["North"], True, club.organiser)
    assert club.places() == {"East": 1, "South": 2, "North": 3}
    assert club.rows()["North"].retired
    assert club.places(past) == {"North": 1, "East": 2, "South": 3}
    assert club.ratings() == before
    assert club["North"] not in club.league.members.active()


def test_the_chart_of_a_long_career_stays_short_and_ends_on_the_latest_rating():
    skill = Skill()
    for match in range(1, 1004):
        skill.move_to(match / 40, 1, "2025-03-01")
    ratings = [rating for _day, rating in skill.history]
    assert TRAIL_LENGTH / 2 <= len(ratings) <= TRAIL_LENGTH
    assert ratings == [*range(16, 1004, 16), 1003]
