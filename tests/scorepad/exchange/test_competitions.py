"""Competitions in downloads, the feed, a person's own data, merges and deletions."""

import datetime
import io
import json
import zipfile

import pytest
from django.urls import reverse

from games.accounts.links import link_for
from games.web.refusals import Refused
from scorepad.exchange.exporting.archive import write_league
from scorepad.exchange.exporting.feed import FEED_ROLE, competition_of
from scorepad.exchange.importing import saved_league
from scorepad.exchange.personal.data import write_own_data
from scorepad.exchange.personal.deletion import delete_account
from scorepad.exchange.reading.understood import Unreadable
from scorepad.leagues import organising
from scorepad.leagues.matches import editing
from scorepad.leagues.models import Night, Sitting
from scorepad.leagues.nights import tables, upcoming
from scorepad.leagues.people import members, merges
from tests.support import leagues
from tests.support.competitions import Contest, names

from .club import Club

WEEK = datetime.timedelta(weeks=1)


@pytest.fixture
def home(db):
    return leagues.Club()


@pytest.fixture
def cup(home):
    """A finished championship, beside fixtures under way and a planned night."""
    cup = Contest.championship(home, 6, cut=3).play().play()
    autumn = Contest.fixtures(home, [[[1, 2], [3, 4]], [[1, 3], [2, 4]]], counts=False)
    tables.move(autumn.night, 2, 1, home.league.today() + 2 * WEEK)
    tables.set_forfeit(autumn.night, 1, 2, home["P04"], True)
    home.score(tables.start(autumn.night, 1, 1, home.organiser).match, 0, 150)
    (night,) = upcoming.plan_nights(home.league, home.league.today() + WEEK, datetime.time(19))
    upcoming.answer(night, home["P01"], going=True)
    upcoming.answer(night, home["P02"], going=False)
    return cup


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def told(league):
    return [competition_of(night) | {"id": None} for night in league.nights.order_by("pk")]


def test_competitions_are_restored_and_a_download_from_before_them_still_is(home, cup, tmp_path):
    saved, copy, old = write_league(home.league), Club("Copy", tmp_path), Club("Old", tmp_path)
    copy.bring_in(saved)
    assert told(copy.league) == told(home.league)
    parts = unzipped(saved)
    assert unzipped(write_league(copy.league))["competitions.jsonl"] == parts["competitions.jsonl"]
    assert names(copy.league.nights.get(planned=True).declined.all()) == ["P02"]

    about = json.loads(parts["league.json"])
    about["seasons"] = [
        {"name": "Old", "first_day": "2025-03-01", "last_day": "2025-03-31", "closed": True}
        | {"champions": ["P01"], "ranking": "wins", "best_of": None, "minimum": 5}
        | {"place_points": [5, 3, 2, 1]}
    ]
    del about["tie_breaks"], about["inactive_after"]
    old.bring_in(
        zipped({"league.json": json.dumps(about), "matches.jsonl": parts["matches.jsonl"]})
    )
    assert (old.standings(), old.league.nights.count()) == (copy.standings(), 0)
    assert old.league.seasons.get().tie_breaks == old.league.tie_breaks == ["wins", "points"]


def test_undoing_a_restore_takes_the_competitions_that_it_empties(home, cup, tmp_path):
    copy = Club("Copy", tmp_path)
    copy.bring_in(write_league(home.league))
    league = copy.league
    league.organisers.add(home.organiser)
    tables.start(league.nights.get(name="Autumn"), 2, 1, home.organiser)
    copy.undo(league.imports.get())
    assert [night.format for night in league.nights.order_by("pk")] == ["fixtures", "night"]


def test_a_damaged_competition_is_refused_with_its_key(home, cup):
    parts = unzipped(write_league(home.league))
    first = json.loads(parts["competitions.jsonl"].splitlines()[0])

    def read(competition):
        return saved_league.read_league(
            zipped(parts | {"competitions.jsonl": json.dumps(competition)})
        )

    final = first["sittings"][-1]
    for junk in (-1, 1.5, "x" * 99, [[1]], {"1": "soon"}):
        for key in first.keys() - {"name"}:
            with pytest.raises(Unreadable):
                read(first | {key: junk})
        for key in final:
            with pytest.raises(Unreadable, match=f"“{key}” cannot hold"):
                read(first | {"sittings": [final | {key: junk}]})
    with pytest.raises(Unreadable, match="Nobody is not among the league's members"):
        read(first | {"sittings": [final | {"forfeits": ["Nobody"]}]})


def test_the_feed_lists_competitions_and_gives_each_in_full(home, cup, client):
    address = reverse("exchange:feed", args=[link_for(home.league, FEED_ROLE).token])
    feed = client.get(address).json()
    planned, autumn, _cup = feed["competitions"]
    assert (planned["state"], planned["time"], autumn["format"]) == (
        "planned",
        "19:00:00",
        "fixtures",
    )
    assert {match["competition"] for match in feed["matches"]} == {cup.pk}
    full = client.get(address, {"competition": cup.pk}).json()
    assert (full["name"], full["podium"][0]) == ("Spring Cup", {"place": 1, "player": "P01"})
    assert full["games"][-1]["tables"][0]["match"] == feed["matches"][0]["id"]
    assert "P01" not in client.get(address, {"competition": planned["id"]}).text
    elsewhere = Contest.championship(leagues.Club("Another"), 4).pk
    for number in (elsewhere, "", "x", 10**30):
        assert client.get(address, {"competition": number}).status_code == 404


def test_a_persons_answers_are_theirs_to_download_and_go_with_their_account(home, cup):
    going, not_going = home.user_for("P01"), home.user_for("P02")
    entry = home.league.entries.first()
    editing.set_note(entry, "P01 went out at once", None)
    lines = json.loads(write_own_data(not_going))["competitions"]
    assert [(line["format"], line["taking_part"]) for line in lines] == [
        ("championship", True),
        ("fixtures", True),
        ("night", False),
    ]
    for user in (going, not_going):
        delete_account(user)
    night = Night.objects.get(planned=True)
    assert (night.present.count(), night.declined.count()) == (0, 0)
    assert cup.state.champion.name == "Former player"
    assert not any(b"P01" in part for part in unzipped(write_league(home.league)).values())
    organising.delete_league(home.league)
    assert (Night.objects.count(), Sitting.objects.count()) == (0, 0)


def test_a_merge_carries_answers_and_seats_and_undoing_it_gives_the_seats_back(home):
    autumn = Contest.fixtures(home, [[[1, 2], [3, 4]]])
    (night,) = upcoming.plan_nights(home.league, home.league.today() + WEEK)
    spelling = home["P01"]
    upcoming.answer(night, spelling, going=False)
    with pytest.raises(Refused, match="P01 and P03 both have a seat in Autumn"):
        merges.merge(spelling, home["P03"], None)
    with pytest.raises(Refused, match="Retire or merge"):
        members.remove_member(spelling)
    merges.merge(spelling, home["North"], None)
    assert (autumn.tables()[0], names(night.declined.all())) == (["North", "P02"], ["North"])
    assert names(autumn.state.present) == ["North", "P02", "P03", "P04"]
    merges.unmerge(spelling, None)
    assert autumn.tables()[0] == ["P01", "P02"]
    assert names(autumn.state.present) == ["P01", "P02", "P03", "P04"]
