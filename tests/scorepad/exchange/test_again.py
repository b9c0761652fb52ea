"""The same sheet, brought in again after it or the league has changed."""

import datetime
import json

import pytest

from games.engine.record import Record
from games.records import store_records
from scorepad.leagues.matches import editing
from scorepad.leagues.matches.entries import enter
from scorepad.leagues.people import members
from tests.support.leagues import correct

SHEET = """\
Date,North,East,South
2025-01-19,155,40,
2025-01-19,155,40,
2025-01-20,0,20,170
2025-01-21,,160,12
"""
RESULTS = [
    "19 North 155 East 40",
    "19 North 155 East 40",
    "20 North 0 East 20 South 170",
    "21 East 160 South 12",
]


@pytest.fixture(autouse=True)
def _imported(club):
    club.bring_in(SHEET)


def test_saved_another_way_it_adds_nothing(club):
    resaved = "Our club\n" + SHEET.replace(",", ";").replace("North", "NORTH")
    assert "4 already here" in club.bring_in(resaved)
    assert club.results() == RESULTS


def test_only_new_rows_are_added_even_if_they_repeat_an_old_one(club):
    club.bring_in(SHEET + "2025-01-21,,160,12\n2025-01-22,9,150,\n")
    assert club.results() == [*RESULTS, RESULTS[-1], "22 North 9 East 150"]


def test_what_was_deleted_corrected_or_moved_here_does_not_come_back(club):
    first, _second, third, fourth = club.entries()
    editing.set_deleted(first, True, None)
    correct(third, 1, 2, 300)
    editing.redate(fourth, datetime.date(2025, 1, 25), None)
    before = club.results()
    assert "0 added, 3 already here, 1 deleted here" in club.bring_in(SHEET)
    assert club.results() == before


@pytest.mark.parametrize(
    ("row", "result"),
    [
        ("2025-01-20,0,25,170", "20 North 0 East 25 South 170"),
        ("2025-01-20,170,0,20", "20 North 170 East 0 South 20"),
        ("2025-01-20,,20,170", "20 East 20 South 170"),
        ("2025-01-18,0,20,170", "18 North 0 East 20 South 170"),
    ],
)
def test_a_changed_row_is_a_correction_that_can_be_undone(club, row, result):
    ids = {entry.record_id for entry in club.entries()}
    changed = "Rows have moved\n" + SHEET.replace("2025-01-20,0,20,170", row)
    assert "Changed, row 5" in club.bring_in(changed, "--dry-run")
    assert "0 added, 1 corrected" in club.bring_in(changed)
    assert sorted(club.results()) == sorted([*RESULTS[:2], result, RESULTS[3]])
    assert {entry.record_id for entry in club.entries()} == ids
    assert "4 already here" in club.bring_in(changed)
    assert "4 already here" in club.bring_in(SHEET)
    club.undo(club.league.imports.first())
    assert club.results() == RESULTS


def test_a_correction_keeps_its_turn_in_the_day(club):
    club.bring_in(SHEET.replace("155,40", "155,45", 1))
    assert club.results()[:2] == ["19 North 155 East 45", "19 North 155 East 40"]


def test_a_correction_keeps_its_table_in_a_competition(club):
    sitting = club.league.nights.create(day="2025-01-19").sittings.create(number=1, started=True)
    club.league.entries.filter(pk=club.entries()[0].pk).update(sitting=sitting, table_number=2)
    club.bring_in(SHEET.replace("155,40", "155,45", 1))
    assert (club.entries()[0].sitting, club.entries()[0].table_number) == (sitting, 2)
    assert sitting.entries.count() == 2


def test_a_row_that_was_added_later_can_change_too(club):
    club.bring_in(SHEET + "2025-01-22,9,150,\n")
    club.bring_in(SHEET + "2025-01-22,19,150,\n")
    assert club.results() == [*RESULTS, "22 North 19 East 150"]


def test_an_edit_made_here_outweighs_one_in_the_sheet(club):
    correct(club.entries()[3], 161, 12)
    assert "edited here" in club.bring_in(SHEET.replace("160", "165"))
    assert club.results()[3:] == ["21 East 161 South 12"]


def test_another_sheet_of_the_same_evening_is_no_correction(club):
    club.bring_in("Date,East,South\n2025-01-21,160,90\n")
    assert club.results() == [*RESULTS, "21 East 160 South 90"]


def test_rows_can_be_added_although_they_seem_to_be_here(club):
    club.bring_in(SHEET, "--again")
    assert len(club.results()) == 8


def test_reading_the_dates_the_other_way_corrects_them(club):
    sheet = "Date,North,East\n03/04/2025,1,0\n05/04/2025,0,1\n"
    club.bring_in(sheet, "--dates", "mdy")
    assert "2 corrected" in club.bring_in(sheet, "--dates", "dmy")
    assert [entry.day.month for entry in club.entries()[4:]] == [4, 4]


def test_a_renamed_member_is_still_the_name_in_the_sheet(club):
    members.rename(club.member("North"), "Northerly", None)
    club.bring_in(SHEET + "2025-01-22,9,150,\n")
    assert club.results()[4:] == ["22 Northerly 9 East 150"]
    assert club.league.members.count() == 3


def test_a_match_that_was_also_scored_here_is_not_added_twice(club):
    players = [club.member("North").player, club.member("East").player]
    record = Record(("North", "East"), totals=(9, 150), date=datetime.date(2025, 1, 22))
    entry = enter(club.league, *store_records([(record, players)]))
    correct(entry, 19, 150)
    assert "5 already here" in club.bring_in(SHEET + "2025-01-22,9,150,\n")


def test_records_are_known_by_their_ids(club):
    records = [json.loads(line) for line in club.take_out().splitlines()]
    assert "4 already here" in club.bring_in(club.take_out())
    records[0] |= {"totals": [1, 2], "date": "2025-01-02"}
    records[1] |= {"id": "another"}
    said = club.bring_in("\n".join(map(json.dumps, records)))
    assert "1 added, 1 corrected" in said
    assert "just like this one" in said
