import datetime
import io
import json

import pytest
from django.core.management import CommandError, call_command

from games.accounts.models import Player
from games.models import Match
from scorepad.exchange.models import Import
from scorepad.leagues.models import League

from .files import CLEAN, SHEETS, workbook

EXPECTED = {
    str((path.parent / name).relative_to(SHEETS)): expected
    for path in sorted(SHEETS.rglob("expected.json"))
    for name, expected in json.loads(path.read_text()).items()
}


@pytest.mark.parametrize("name", EXPECTED)
def test_the_sample_sheets(club, name):
    expected, new = EXPECTED[name], club.other("New")
    content = (SHEETS / name).read_bytes()
    if "refusal_mentions" in expected:
        with pytest.raises(CommandError, match=expected["refusal_mentions"]):
            new.bring_in(content, *expected["options"])
        assert (new.league, Player.objects.count(), Import.objects.count()) == (None, 0, 0)
        return
    assert "/j/" in new.bring_in(content, *expected["options"])
    assert len(new.entries()) == expected["matches"]
    for key, entry in (("first_date", new.entries()[0]), ("last_date", new.entries()[-1])):
        assert key not in expected or str(entry.day) == expected[key]
    table = {row["player"]: {"played": row["played"], "won": row["won"]} for row in new.standings()}
    assert table == expected["players"]
    assert "0 added" in new.bring_in(content, *expected["options"])
    assert Match.with_hidden.count() == expected["matches"]


def test_only_a_new_league_gets_an_organiser_link(club):
    assert "/j/" not in club.bring_in(CLEAN)


def test_a_dry_run_says_all_and_stores_nothing(club):
    said = club.other("New").bring_in(f"Title\n{CLEAN},5,9,\n", "--dry-run")
    assert "New members: North, East, South" in said
    assert "Left out, row 1: It stands above the headings." in said
    assert "Warning, row 6: A row with no date took the date above it." in said
    assert "4 to add" in said
    assert (League.objects.count(), Match.with_hidden.count()) == (1, 0)


def test_standard_input(club, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    call_command("import_games", "-", "--league", "club", "--lowest-wins", stdout=io.StringIO())
    assert [seat.place for seat in club.entries()[0].match.seats.all()] == [2, 1]


def test_a_file_that_is_not_there(db):
    with pytest.raises(CommandError, match="Cannot read"):
        call_command("import_games", "no such file", "--league", "Club")


def test_wins_alone_add_no_points(club):
    club.bring_in((SHEETS / "wins_only.csv").read_bytes())
    assert {row["points"] for row in club.standings()} == {0}


def test_a_season_of_each_sheet(club):
    header = ["Date", "North", "East"]
    spring = [header, ["2025-03-19", 155, 40], ["2025-04-20", 155, 40]]
    content = workbook(Spring=spring, Autumn=[header, ["2025-10-19", 15, 160]])
    with pytest.raises(CommandError, match=r"--sheet NAME.*Spring, Autumn"):
        club.bring_in(content)
    club.bring_in(content, "--all-sheets", "--seasons")
    autumn, spring = club.league.seasons.all()
    assert (spring.name, spring.last_day) == ("Spring", datetime.date(2025, 4, 20))
    assert [row["player"] for row in club.standings(autumn)] == ["East", "North"]
    with pytest.raises(CommandError, match="Summer and Spring would overlap"):
        club.bring_in(workbook(Summer=[header, ["2025-04-01", 5, 160]]), "--seasons")
    club.undo(Import.objects.get())
    assert not club.league.seasons.exists()
