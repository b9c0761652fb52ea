import datetime
from unittest.mock import patch

import pytest

from games.live import agreements, tables
from games.live.models import Proposal
from games.web.refusals import Refused
from scorepad.leagues import seasons
from scorepad.leagues.matches import editing
from tests.support.leagues import Club, march
from tests.support.tables import Game


@pytest.mark.parametrize(("first", "last"), [(1, 10), (20, 31), (12, 13), (1, 31)])
def test_overlapping_seasons_are_refused_with_the_cause(club, organiser, first, last):
    seasons.add_season(club.league, "Middle", march(10), march(20))
    typed = {"name": "Another", "first_day": march(first), "last_day": march(last)}
    page = organiser.post(club.url("new_season"), typed).text
    assert "overlap Middle, which runs from 10 Mar 2025 to 20 Mar 2025" in page
    assert 'value="Another"' in page
    assert club.league.seasons.count() == 1


def test_a_season_needs_its_own_name_and_days_in_order(club):
    seasons.add_season(club.league, "Early", march(1), march(9))
    with pytest.raises(Refused, match="already a season called Early"):
        seasons.add_season(club.league, " early", march(10), march(20))
    with pytest.raises(Refused, match="cannot end before it starts"):
        seasons.add_season(club.league, "Late", march(20), march(10))


def test_a_season_takes_in_the_matches_of_its_days_when_they_change(club, organiser):
    club.result(march(5), North=1, East=0)
    club.result(march(15), South=1, West=0)
    season = seasons.add_season(club.league, "March", march(1), march(10))
    assert set(club.rows(season)) == {"North", "East"}
    organiser.post(
        club.url("season", season.pk),
        {"name": "March", "first_day": march(6), "last_day": march(15)},
    )
    assert set(club.rows(season)) == {"South", "West"}
    organiser.post(club.url("season_act", season.pk), {"action": "delete"})
    assert not club.league.seasons.exists()
    assert len(club.rows()) == 4


def test_a_closed_season_keeps_its_champion_until_it_is_reopened(club, organiser):
    season = seasons.add_season(club.league, "March", march(1), march(31))
    decider = club.result(North=1, East=0)
    page = organiser.post(club.url("season_act", season.pk), {"action": "close"}, follow=True)
    assert "Champion of <bdi>March</bdi>" in page.text
    editing.reseat(decider, [club["East"].player, club["North"].player], club.organiser)
    assert list(season.champions.all()) == [club["North"]]
    for action in ("reopen", "close"):
        organiser.post(club.url("season_act", season.pk), {"action": action})
    assert list(season.champions.all()) == [club["East"]]


def test_a_new_way_of_ranking_leaves_ended_seasons_as_they_were(club):
    season = seasons.add_season(club.league, "March", march(1), march(31))
    club.result(North=2, East=1)
    club.result(North=2, East=1)
    club.result(North=0, East=500)
    club.rank_by("points")
    season.refresh_from_db()
    assert club.places() == {"East": 1, "North": 2}
    assert club.places(season) == {"North": 1, "East": 2}
    assert list(season.champions.all()) == [club["North"]]


@pytest.mark.parametrize(
    ("zone", "utc", "in_season"),
    [
        ("America/Los_Angeles", "2025-04-01T06:30", True),
        ("Asia/Tehran", "2025-03-31T20:00", True),
        ("Asia/Tehran", "2025-03-31T21:00", False),
    ],
)
def test_an_online_match_counts_on_the_day_it_ended_in_the_leagues_zone(db, zone, utc, in_season):
    club = Club(time_zone=zone)
    season = seasons.add_season(club.league, "March", march(1), march(31))
    host, _other = club.user_for("North"), club.user_for("East")
    game = Game.at(club.start("North", "East", by=host, kind="online").match)
    tables.start(game.pk, host)
    game.play_round()
    with patch(
        "django.utils.timezone.now", return_value=datetime.datetime.fromisoformat(f"{utc}Z")
    ):
        agreements.propose(game.pk, club.organiser, Proposal.FINISH)
    assert bool(club.rows(season)) == in_season
    assert game.match.played_on == (march(31) if in_season else datetime.date(2025, 4, 1))


def test_a_pad_opened_at_half_past_eleven_has_the_leagues_date(db):
    club = Club(time_zone="America/Los_Angeles")
    with patch(
        "django.utils.timezone.now",
        return_value=datetime.datetime.fromisoformat("2025-04-01T06:30Z"),
    ):
        entry = club.start("North", "East")
    club.score(entry.match, 0, 150)
    entry.refresh_from_db()
    assert (entry.day, entry.finished) == (march(31), True)


def test_the_page_points_out_matches_that_came_after_the_last_season(club, organiser):
    seasons.add_season(club.league, "Early", march(1), march(9))
    club.result(march(9), North=1, East=0)
    assert "since this season ended" not in organiser.get(club.url("standings")).text
    club.result(march(10), North=2, East=0)
    assert "since this season ended" in organiser.get(club.url("standings")).text
