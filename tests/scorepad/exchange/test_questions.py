"""What is asked before an import, what the answers do, and what a league keeps of them."""

import re
import shlex

import pytest
from django.core.management import CommandError

from scorepad.exchange.models import Import

from .files import CLEAN
from .test_pages import Draft

TIMED = "Date,North,East,South,Süre\n" + "".join(
    f"2025-01-1{day},{40 * day},90,{200 - 45 * day},3{day}17\n" for day in range(1, 5)
).replace("80,90", "80,15").replace("160,90", "160,230")


def options_offered(club, content, asked):
    with pytest.raises(CommandError, match=asked) as refusal:
        club.bring_in(content)
    return [shlex.split(way) for way in re.findall(r'--\w+ "[^"]+"', str(refusal.value))]


@pytest.mark.parametrize(("answer", "matches"), [(0, 3), (1, 5)])
def test_a_respelt_name_is_asked_about(club, answer, matches):
    club.bring_in(CLEAN)
    respelt = CLEAN.replace("North", "Nroth")
    ways = options_offered(club, respelt, "These rows match existing ones: is this the same person")
    assert ways == [["--person", "Nroth=North"], ["--person", "Nroth=Nroth"]]
    club.bring_in(respelt, *ways[answer])
    assert len(club.entries()) == matches


def test_a_newcomer_with_matches_of_their_own_is_not_asked_about(club):
    club.bring_in(CLEAN)
    assert "1 added" in club.bring_in("Date,West,East\n2025-01-19,160,40\n")
    assert "1 added" in club.bring_in("Date,Porch,Corner\n2025-01-19,155,40\n")


@pytest.mark.parametrize("heading", ["Game", "Oyun"])
def test_undated_wins_are_told_apart_by_their_numbers(club, heading):
    def games(*numbers):
        rows = (f"{number}\t" + ("W\tL" if number % 3 else "L\tW") for number in numbers)
        return "\n".join([f"{heading}\tNorth\tEast", *rows])

    club.bring_in(games(1, 2, 3, 4, 5, 6))
    assert "3 added" in club.bring_in(games(7, 8, 9))
    assert "1 added, 4 already here" in club.bring_in(games(6, 7, 8, 9, 10))


@pytest.mark.parametrize(("row", "number"), [(1, ""), (4, ""), (3, "11")])
def test_a_player_with_no_good_match_number_is_asked_about(club, row, number):
    lines = ["Match,Player,Score", "1,North,155", "1,East,40", "1,South,5"]
    lines += ["2,West,200", "2,North,20", "2,East,160"]
    lines[row] = number + lines[row][1:]
    likeliest, *_others = options_offered(club, "\n".join(lines), "Which match is it part of")
    club.bring_in("\n".join(lines), *likeliest, "--day", "2025-01-19")
    assert club.results() == ["19 North 155 East 40 South 5", "19 West 200 North 20 East 160"]


def test_a_role_outweighs_the_guess_and_must_name_a_column(club):
    with pytest.raises(CommandError, match="No column has the name “Sure”"):
        club.bring_in(TIMED, "--column", "Sure=ignore")
    with pytest.raises(CommandError, match="There is no role “minutes”"):
        club.bring_in(TIMED, "--column", "Süre=minutes")
    club.bring_in(TIMED, "--column", "süre=player", "--column", "column B=ignore")
    assert club.results()[0] == "11 East 90 South 155 Süre 3117"


def test_the_page_asks_and_the_league_remembers_until_the_import_is_undone(web, club):
    draft = Draft(web, club, TIMED)
    assert "Is this a player?" in draft.page.text
    assert "3117" in draft.page.text
    draft.choose("roles", "ignored", key="süre")
    assert "4 matches were added" in draft.confirm().text
    longer = TIMED.replace("Süre", "Süre,West") + "2025-01-20,5,,,3999,160\n"
    assert "1 match to add" in Draft(web, club, longer).page.text
    assert "New members: West" in club.bring_in(longer, "--dry-run")
    club.undo(Import.objects.get(state=Import.State.DONE))
    assert "Is this a player?" in Draft(web, club, longer).page.text


@pytest.mark.parametrize("form", ["records", "csv", "league"])
def test_a_note_stays_with_its_match(web, club, form):
    club.bring_in("Date,North,East,Notes\n2025-01-19,155,40,<b>Cake</b>\n2025-01-20,5,160,\n")
    copy = club.other("Copy")
    copy.bring_in(club.take_out("--format", form))
    assert [entry.note for entry in copy.entries()] == ["<b>Cake</b>", ""]
    assert "&lt;b&gt;Cake" in web.get(club.entries()[0].get_absolute_url()).text


def test_undoing_a_restored_league_takes_its_members_and_champions(club):
    club.bring_in(CLEAN)
    season = club.league.seasons.create(
        name="Winter", first_day="2025-01-01", last_day="2025-03-01"
    )
    season.champions.add(club.member("North"))
    copy = club.other("Copy")
    copy.bring_in(club.take_out("--format", "league"))
    assert copy.league.seasons.get().champions.count() == 1
    copy.undo(copy.league.imports.get())
    assert not copy.league.seasons.exists()
    assert not copy.league.members.people()
