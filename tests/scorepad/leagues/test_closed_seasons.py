import datetime
import re
from unittest.mock import patch

import pytest
from django.urls import reverse

from games.accounts.guests import create_guest
from games.accounts.links import link_for
from games.engine.rules import Rules
from games.permissions import SCORE, SCORE_ROLE
from games.web.refusals import Refused
from scorepad.leagues import seasons
from scorepad.leagues.matches import editing
from scorepad.leagues.models import Entry, League
from scorepad.leagues.standings import cache
from scorepad.pad import corrections, rounds, undo
from scorepad.pad.matches import open_pad
from scorepad.pad.roster import player_named
from tests.support.leagues import client_of, march, round_entry

TODAY = march(20)


@pytest.fixture(autouse=True)
def today():
    with patch.object(League, "today", return_value=TODAY):
        yield


@pytest.fixture
def spring(club):
    """Closed today, while it was running, with North as its champion."""
    club.rank_by("wins")
    season = seasons.add_season(club.league, "Spring", march(1), march(31))
    club.result(march(5), North=1, South=0)
    club.result(TODAY, North=1, East=0)
    seasons.close(season, club.organiser)
    return season


def played(club, season):
    """By the stored standings, which a rebuild and the list of matches must agree with."""
    season.refresh_from_db()
    rows = club.rows(season)
    cache.rebuild(club.league)
    assert club.rows(season) == rows
    listed = club.league.entries.counted().during(season)
    assert 2 * listed.count() == sum(row.tally.played for row in rows.values())
    sealed = club.league.entries.with_sealed().filter(is_sealed=True)
    assert list(sealed) == [entry for entry in club.league.entries.all() if entry.is_sealed]
    return {name: row.tally.played for name, row in rows.items()}


def warning_in(page):
    return re.search(r'name="accepted" value="([^"]*)"', page.text)[1]


def plain(text):
    return re.sub("[\u2068\u2069]", "", text)


def scorer_of(match):
    user = create_guest()
    link_for(match, SCORE_ROLE).holders.add(user)
    return user


def test_later_matches_of_the_closing_day_go_to_the_next_season(club, organiser, spring):
    for total in (5, 6):
        club.result(TODAY, East=total, North=0)
    assert played(club, spring) == {"North": 2, "East": 1, "South": 1}
    assert "since this season ended" in organiser.get(club.url("standings")).text
    assert organiser.get(club.url("new_season")).context["form"]["first_day"].value() == TODAY
    with pytest.raises(Refused, match="overlap Spring"):
        seasons.add_season(club.league, "Too soon", march(19), march(31))
    summer = seasons.add_season(club.league, "Summer", TODAY, march(31))
    club.rows()
    club.result(TODAY, West=1, North=0)
    assert played(club, summer) == {"East": 2, "West": 1, "North": 3}
    assert played(club, spring) == {"North": 2, "East": 1, "South": 1}
    assert seasons.current_season(club.league) == summer


def test_three_seasons_can_share_a_day(club, spring):
    brief = seasons.add_season(club.league, "Brief", TODAY, march(31))
    club.result(TODAY, East=1, West=0)
    seasons.close(brief, None)
    last = seasons.add_season(club.league, "Last", TODAY, TODAY)
    club.result(TODAY, South=1, West=0)
    assert played(club, brief) == {"East": 1, "West": 1}
    assert played(club, last) == {"South": 1, "West": 1}
    seasons.delete(brief, None)
    assert played(club, last) == {"East": 1, "South": 1, "West": 2}


@pytest.mark.parametrize(
    ("next_starts", "last_day", "east"), [(None, 31, 2), (25, 24, 2), (21, 20, 2), (20, 20, 1)]
)
def test_reopening_gives_back_the_days_that_are_free(
    club, organiser, spring, next_starts, last_day, east
):
    club.result(TODAY, East=5, North=0)
    if next_starts:
        seasons.add_season(club.league, "Summer", march(next_starts), march(31))
    page = organiser.post(club.url("season_act", spring.pk), {"action": "reopen"}, follow=True)
    assert f"Its last day is {last_day} Mar 2025" in page.text
    assert (played(club, spring)["East"], spring.last_day) == (east, march(last_day))


def test_renaming_a_closed_season_changes_none_of_its_days(club, organiser, spring):
    typed = {"name": "Early", "first_day": march(6), "last_day": march(25)}
    organiser.post(club.url("season", spring.pk), typed)
    club.result(TODAY, East=5, North=0)
    assert (played(club, spring), spring.name) == ({"North": 2, "East": 1, "South": 1}, "Early")


def test_a_pad_that_finishes_after_the_close_counts_today_and_says_so(club, organiser):
    season = seasons.add_season(club.league, "Spring", march(1), march(19))
    entry = club.start("North", "East", day=march(19))
    seasons.close(season, None)
    club.score(entry.match, 0, 150)
    assert played(club, season) == {}
    page = organiser.get(entry.match.get_absolute_url()).text
    assert "dated 19 Mar 2025, in a season that is closed. It counts on 20 Mar 2025" in page


@pytest.mark.parametrize("day", [march(19), TODAY])
@pytest.mark.parametrize("reopened_first", [True, False])
def test_a_reopened_pad_returns_to_a_closed_season_only_if_it_was_closed_with_it(
    club, day, reopened_first
):
    season = seasons.add_season(club.league, "Spring", march(1), march(31))
    match = club.start("North", "East", day=day).match
    club.score(match, 0, 150)
    steps = [
        lambda: undo.undo(club.organiser, match, undo.next_undo(match).pk),
        lambda: seasons.close(season, None),
    ]
    for step in steps if reopened_first else reversed(steps):
        step()
    rounds.add_round(club.user_for("East"), match, round_entry(match, (0, 160)))
    assert played(club, season) == ({} if reopened_first else {"North": 1, "East": 1})
    assert club.rows()["East"].tally.played == 1
    assert Entry.objects.get().changes.first().action == "corrected"


def test_a_member_cannot_date_a_match_into_a_closed_season_by_any_way(club, spring):
    user = club.user_for("East")
    member, players = client_of(user), [club["East"].pk, club["West"].pk]
    outside = open_pad(user, [player_named(user, name) for name in "AB"], Rules(), march(6))
    rounds.add_round(user, outside, round_entry(outside, (0, 150)))
    done = club.start("East", "West").match
    club.score(done, 0, 150)
    totals = {f"total_{club[name].player_id}": total for total, name in enumerate(["East", "West"])}
    details = reverse("pad:details", args=[done.slug])
    attempts = [
        member.post(club.url("new_match"), {"players": players, "day": march(6), "kind": "paper"}),
        member.post(club.url("new_match"), {"players": players, "day": march(6), "kind": "result"}),
        member.post(club.url("result", players=players, day=march(6)), totals),
        member.post(club.url("bring_in", outside.slug), {"seat_0": players[0]}),
        member.post(details, {"played_on": march(6)}),
        client_of(scorer_of(done)).post(details, {"played_on": march(6)}),
    ]
    for page in attempts:
        assert "Spring is closed. Only an organiser can add a match to it." in plain(page.text)
    assert played(club, spring) == {"North": 2, "East": 1, "South": 1}
    assert (club.league.entries.count(), club.league.members.count()) == (3, 4)


def test_only_an_organiser_corrects_a_result_of_a_closed_season(club, spring):
    user, entry = club.user_for("East"), club.league.entries.last()
    assert not user.has_perm(SCORE, Entry.objects.get(pk=entry.pk).match)
    assert "Its season is closed" in client_of(user).get(entry.get_absolute_url()).text
    assert user.has_perm(SCORE, club.result(TODAY, East=9, West=0).match)


def test_an_organiser_is_told_whether_the_leader_changes(club, organiser, spring):
    url = club.url("result", players=[club["East"].pk, club["West"].pk], day=march(6))
    east, west = (f"total_{club[name].player_id}" for name in ("East", "West"))
    mild = warning_in(organiser.post(url, {east: 900, west: 0}))
    assert plain(mild) == "Spring is closed. This changes its standings, but not who leads them."
    assert "West" not in played(club, spring)
    organiser.post(url, {east: 900, west: 0, "accepted": mild})
    assert played(club, spring)["West"] == 1
    # What was accepted for one result does not pass another that does more.
    grave = warning_in(organiser.post(url, {east: 800, west: 0, "accepted": mild}))
    assert "changes its leader from North to East" in plain(grave)
    organiser.post(url, {east: 800, west: 0, "accepted": grave})
    assert (club.places(spring)["East"], spring.champions.get().name) == (1, "North")


@pytest.mark.parametrize("page", ["entry", "pad"])
def test_moving_a_match_in_or_out_is_warned_of(club, organiser, spring, page):
    entry = club.result(TODAY, West=1, East=0)
    url, field = club.url("redate", entry.pk), "day"
    if page == "pad":
        url, field = reverse("pad:details", args=[entry.match.slug]), "played_on"
    for day, was_in in ((march(6), False), (TODAY, True)):
        warning = warning_in(organiser.post(url, {field: day}))
        assert ("West" in played(club, spring)) == was_in
        organiser.post(url, {field: day, "accepted": warning})
        assert ("West" in played(club, spring)) != was_in


def test_a_match_under_way_cannot_be_dated_into_a_closed_season(club, spring):
    with pytest.raises(Refused, match="takes only finished matches"):
        club.start("North", "East", day=march(6))
    match = club.start("North", "East").match
    with pytest.raises(Refused, match="takes only finished matches"):
        corrections.correct_details(club.organiser, match, played_on=march(6))


def test_an_organiser_can_count_a_forgotten_match_of_the_closing_day(club, organiser, spring):
    summer = seasons.add_season(club.league, "Summer", TODAY, march(31))
    first, forgotten = club.result(TODAY, East=1, South=0), club.result(TODAY, West=1, East=0)
    with pytest.raises(Refused, match="closed between those two"):
        editing.reorder(first, earlier=True, by=None)
    assert "Count it in <bdi>Spring</bdi>" in organiser.get(forgotten.get_absolute_url()).text
    url = club.url("let_in", forgotten.pk)
    accepted = {"accepted": warning_in(organiser.post(url))}
    for _tap in range(2):
        assert organiser.post(url, accepted).status_code == 302
    club.result(TODAY, East=7, South=0)
    assert played(club, spring) == {"North": 2, "West": 1, "East": 2, "South": 1}
    assert played(club, summer) == {"East": 2, "South": 2}


@pytest.mark.parametrize(("answer", "leader"), [("close", "North"), ("leave", "East")])
def test_saving_the_ranking_asks_about_a_season_that_has_ended(club, organiser, answer, leader):
    season = seasons.add_season(club.league, "Spring", march(1), TODAY - datetime.timedelta(1))
    for east, north in ((1, 2), (1, 3), (500, 0)):
        club.result(East=east, North=north)
    typed = {"ranking": "points", "place_points": "1", "minimum": "0"}
    page = organiser.post(club.url("scoring"), typed)
    assert "Spring has ended, but is still open" in plain(page.text)
    assert (League.objects.get().ranking, seasons.ready_to_close(club.league)) == (
        "share",
        [season],
    )
    page = organiser.post(club.url("scoring"), typed | {"ended": answer}, follow=True)
    assert page.context["table"].scoring.ranking == "points"
    season.refresh_from_db()
    assert (season.closed, club.places(season)[leader]) == (answer == "close", 1)


@pytest.fixture
def lost(club):
    """A finished pad of two rounds, with the user who lost it."""
    match = club.start("North", "East").match
    first = club.score(match, 0, 100)
    club.score(match, 0, 30)
    return match, first, club.user_for("East")


@pytest.mark.parametrize("way", ["undo", "delete", "lower"])
def test_the_loser_cannot_take_a_result_back_alone(club, organiser, lost, way):
    match, first, loser = lost
    take_back = {
        "undo": lambda: undo.undo(loser, match, undo.next_undo(match).pk),
        "delete": lambda: rounds.change_round(loser, match, first, None),
        "lower": lambda: rounds.change_round(loser, match, first, round_entry(match, (0, 10))),
    }[way]
    with pytest.raises(Refused, match="everyone at the table has to agree"):
        take_back()
    assert (club.places(), match.rounds.count()) == ({"North": 1, "East": 2}, 2)
    url, seats = reverse("leagues:reopen", args=[match.slug]), list(match.seats.all())
    phone = client_of(loser)
    assert url in phone.get(match.get_absolute_url()).text
    assert "North has not agreed" in phone.post(url, {"agreeing": [seats[1].pk]}).text
    phone.post(url, {"agreeing": [seat.pk for seat in seats]})
    take_back()
    assert club.places() == {}
    # One agreement serves once.
    club.score(match, 0, 150)
    with pytest.raises(Refused, match="has to agree"):
        undo.undo(loser, match, undo.next_undo(match).pk)
    undo.undo(club.organiser, match, undo.next_undo(match).pk)
    assert club.places() == {}


def test_agreeing_can_undo_the_last_round_at_once_and_a_second_tap_undoes_no_more(club, lost):
    match, first, loser = lost
    rounds.change_round(loser, match, first, round_entry(match, (0, 101)))
    undo.undo(loser, match, undo.next_undo(match).pk)
    url = reverse("leagues:reopen", args=[match.slug])
    last = client_of(loser).get(url).context["last"]
    typed = {"agreeing": list(match.seats.values_list("pk", flat=True)), "undo": last.pk}
    for _tap in range(2):
        assert client_of(loser).post(url, typed).url == match.get_absolute_url()
    assert (match.rounds.count(), club.places()) == (1, {})
    assert match.entry.changes.get(action="agreed_reopen").user == loser


def test_a_correction_asks_first_only_if_it_changes_the_leader(club, spring, organiser):
    entry = club.league.entries.get(day=march(5))
    north, south = entry.match.seats.all()

    def correct(*totals, **more):
        typed = {f"total_{north.pk}": totals[0], f"total_{south.pk}": totals[1]}
        return organiser.post(reverse("pad:result", args=[entry.match.slug]), typed | more)

    assert correct(5, 0).status_code == 302
    warning = warning_in(correct(0, 5))
    assert "changes its leader from North to South" in plain(warning)
    assert club.places(spring)["North"] == 1
    assert correct(0, 5, accepted=warning).status_code == 302
    assert club.places(spring)["South"] == 1


def test_giving_a_win_to_someone_else_asks_first(club, spring, organiser):
    entry = club.league.entries.get(day=march(5))
    url, typed = (
        club.url("reseat", entry.pk),
        {"seat_0": club["West"].pk, "seat_1": club["South"].pk},
    )
    warning = warning_in(organiser.post(url, typed))
    assert "West" not in club.rows(spring)
    assert organiser.post(url, typed | {"accepted": warning}).status_code == 302
    assert club.places(spring)["West"] == 1


def test_organisers_are_told_when_the_champion_no_longer_leads(club, spring, organiser):
    url, notice = club.url("standings", season=spring.pk), "leader has changed since it was closed"
    assert notice not in organiser.get(url).text
    for _ in range(3):
        club.result(march(6), South=1, East=0)
    assert notice in organiser.get(url).text
