"""What is taken out can be brought in again, here or on another server."""

import csv
import datetime
import io
import json
import zipfile
from unittest.mock import patch

import openpyxl
import pytest
from django.core.management import CommandError
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.engine.record import replay
from games.engine.record_json import record_from_json
from games.engine.rules import Rules
from scorepad.exchange.importing import saved_league
from scorepad.exchange.reading.understood import Unreadable
from scorepad.leagues import organising, seasons
from scorepad.leagues.matches import editing
from scorepad.leagues.models import League
from scorepad.leagues.people import members

from .files import SHEETS

AWKWARD = ["=1+1", "'=x", "-North", "بازيكن, يک", "Total", "007"]
RESULTS = [
    {"players": AWKWARD[:3], "totals": [155, -40, 12.125], "rules": {"target": 75}},
    {"players": AWKWARD[2:], "places": [2, 1, 2, 2], "rated": False},
    {"players": AWKWARD[:2], "totals": [10, 90], "places": [1, 2], "source": "an old book"},
    {"players": ["Total", "greedy"], "totals": [1, 90], "computers": {"greedy": "greedy"}},
    {"players": ["Total", "007"], "totals": [7, 90], "excluded": True},
]
PLAYED = [json.loads(line) for line in (SHEETS / "records.jsonl").read_text().splitlines()]


@pytest.fixture
def full(club):
    records = [
        {"format": "carousel-rummy/1", "date": f"2025-01-{day:02}"} | record
        for day, record in enumerate(RESULTS + PLAYED, start=1)
    ]
    club.bring_in("\n".join(map(json.dumps, records)))
    return club


def test_records_lose_nothing(full):
    exported = full.take_out()
    copy = full.other("Copy")
    copy.bring_in(exported)
    assert copy.take_out() == exported
    assert copy.standings() == full.standings()
    for given_record, line in zip(RESULTS + PLAYED, exported.splitlines(), strict=True):
        record = json.loads(line)
        original = record_from_json({"format": "carousel-rummy/1"} | given_record)
        assert replay(record_from_json(record)) == replay(original)
        assert record_from_json(record).rounds == original.rounds
        assert all(record[key] == given_record[key] for key in given_record.keys() - {"rounds"})


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_tables_give_the_same_standings(full, kind):
    copy = full.other("Copy")
    said = copy.bring_in(full.take_out("--format", kind))
    assert "Warning" not in said
    assert copy.standings() == full.standings()
    assert any(row["rounds_won"] for row in copy.standings())
    assert "0 added" in full.bring_in(full.take_out("--format", kind))


@pytest.mark.parametrize("what", [[], ["--standings"]])
def test_names_stay_text_in_a_spreadsheet(full, what):
    content = full.take_out("--format", "csv", *what)
    assert content.startswith(b"\xef\xbb\xbf")
    names = {row["player"] for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))}
    assert {"'=1+1", "'-North", "بازيكن, يک"} <= names
    sheet = openpyxl.load_workbook(io.BytesIO(full.take_out("--format", "xlsx", *what))).active
    assert {cell.data_type for row in sheet for cell in row if cell.value == "=1+1"} == {"s"}


def test_a_whole_league_is_restored(full, organiser):
    league = full.league
    organising.change_details(league, "Club", "Asia/Tehran", Rules(target=200), organiser)
    first_days = (datetime.date(2025, 1, 1), datetime.date(2025, 1, 3))
    seasons.close(seasons.add_season(league, "Early", *first_days), None)
    League.objects.update(ranking="wins", best_of=7)
    members.set_retired(full.member("007"), True, None)
    members.add_member(league, "Never played")
    spelling = full.member("'=x").player
    spelling.merged_into = full.member("Total").player
    spelling.save()
    editing.set_deleted(full.entries()[1], True, None)
    saved = full.take_out("--format", "league")
    copy = full.other("Copy")
    assert "/j/" in copy.bring_in(saved)
    assert copy.standings() == full.standings()
    assert parts(copy.take_out("--format", "league")) == parts(saved, "Copy")
    assert copy.league.seasons.get().champions.get().name == "=1+1"
    with pytest.raises(CommandError, match="already a league called Copy"):
        copy.bring_in(saved)


def test_a_season_closed_in_mid_day_is_restored_and_an_import_into_it_is_warned_of(club):
    club.bring_in("Date,North,East\n2025-01-19,155,40\n")
    days = [datetime.date(2025, 1, day) for day in (1, 19, 31)]
    with patch.object(League, "today", return_value=days[1]):
        seasons.close(seasons.add_season(club.league, "Early", days[0], days[2]), None)
    assert "is closed" not in club.bring_in("Date,South,West\n2025-01-19,155,40\n")
    assert "Early is closed" in club.bring_in("Date,North,Centre\n2025-01-18,155,40\n")
    seasons.add_season(club.league, "Late", days[1], days[2])
    copy = club.other("Copy")
    copy.bring_in(club.take_out("--format", "league"))
    late, early = copy.league.seasons.all()
    assert [row["player"] for row in copy.standings(late)] == ["South", "West"]
    assert [row["player"] for row in copy.standings(early)] == ["North", "Centre", "East"]
    assert early.planned_last_day == days[2]


def parts(saved, name=None):
    with zipfile.ZipFile(io.BytesIO(saved)) as archive:
        about = json.loads(archive.read("league.json"))
        return about | {"name": name or about["name"]}, archive.read("matches.jsonl")


JUNK = st.sampled_from([None, True, -1, 10**30, 1.5, "", "x" * 99, "\x00", "Total", [], [[]], {}])


@settings(
    max_examples=80,
    derandomize=True,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(data=st.data())
def test_a_damaged_league_is_read_or_refused(saved_parts, data):
    about, matches = json.loads(json.dumps(saved_parts[0])), saved_parts[1]
    holder = data.draw(
        st.sampled_from([about, about["rules"], *about["members"], *about["seasons"]])
    )
    holder[data.draw(st.sampled_from(sorted(holder)))] = data.draw(JUNK)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("league.json", json.dumps(about))
        archive.writestr("matches.jsonl", matches)
    content = bytearray(file.getvalue())
    if data.draw(st.booleans()):
        content[data.draw(st.integers(0, len(content) - 1))] ^= 0xFF
    try:
        saved = saved_league.read_league(bytes(content))
    except Unreadable:
        return
    assert len(saved.reading.found) == 1


@pytest.fixture
def saved_parts(club):
    club.bring_in("Date,Total,North,East\n2025-01-19,5,155,40\n", "--players", "Total,North")
    seasons.add_season(club.league, "Early", datetime.date(2025, 1, 1), datetime.date(2025, 2, 1))
    return parts(club.take_out("--format", "league"))
