"""No order of merging and importing seats one person twice, and a stored case can be mended."""

import io

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from games.accounts.models import Player
from games.web.refusals import Refused
from scorepad.exchange.importing.storing import Store
from scorepad.leagues.matches import editing
from scorepad.leagues.people import members, merges

SHEET = "Date,North,Nord,East\n2025-01-19,155,40,3\n2025-01-20,,20,170\n"


@pytest.fixture(autouse=True)
def _names(club):
    for name in ("North", "Nord", "East", "N"):
        members.add_member(club.league, name)


def merge(club, spelling="Nord", kept="North"):
    merges.merge(club.member(spelling), club.member(kept), None)


def force_merge(club, spelling="Nord", kept="North"):
    Player.objects.filter(name=spelling).update(merged_into=club.member(kept).player)


def before(monkeypatch, step, rival):
    original = getattr(Store, step)
    monkeypatch.setattr(Store, step, lambda *args: (rival(), original(*args))[1])


def check():
    said = io.StringIO()
    call_command("check_matches", stdout=said)
    return said.getvalue()


def test_a_merge_is_refused_while_their_match_is_being_imported(club, monkeypatch):
    def rival():
        with pytest.raises(Refused, match="being imported"):
            merge(club)
        merge(club, "N")

    before(monkeypatch, "publish", rival)
    assert "2 added" in club.bring_in(SHEET)


@pytest.mark.parametrize(("step", "why"), [("stage", "twice"), ("_stage", "Nord and North")])
def test_the_import_is_refused_if_the_merge_came_first(club, monkeypatch, step, why):
    before(monkeypatch, step, lambda: merge(club))
    with pytest.raises(CommandError, match=why):
        club.bring_in(SHEET)
    assert not club.league.entries.exists()


def test_an_import_is_refused_if_one_of_its_members_was_removed(club, monkeypatch):
    before(monkeypatch, "_stage", lambda: members.remove_member(club.member("Nord")))
    with pytest.raises(CommandError, match="was removed"):
        club.bring_in(SHEET)


def test_undoing_waits_until_those_who_would_meet_again_are_separated(club):
    club.bring_in(SHEET)
    assert "1 corrected" in club.bring_in(SHEET.replace("155,40", "155,"))
    merge(club)
    correction = club.league.imports.first()
    with pytest.raises(Refused, match="Separate them first"):
        club.undo(correction)
    merges.unmerge(club.member("Nord"), None)
    club.undo(correction)
    assert club.results()[0] == "19 North 155 Nord 40 East 3"


def test_a_deleted_match_still_keeps_them_apart(club):
    club.bring_in(SHEET)
    editing.set_deleted(club.entries()[0], True, None)
    with pytest.raises(Refused, match=r"played each other .* in a match that is deleted"):
        merge(club)


@pytest.mark.parametrize("chain", [["North"], ["North", "N"]])
def test_a_stored_case_is_found_and_the_organiser_mends_it(club, web, chain):
    club.bring_in(SHEET)
    right, manage = club.standings(), reverse("leagues:manage", args=[club.league.slug])
    assert "No match" in check()
    for spelling, kept in zip(["Nord", *chain], chain, strict=False):
        force_merge(club, spelling, kept)
    said = io.StringIO()
    with pytest.raises(CommandError, match="one person twice"):
        call_command("check_matches", stdout=said)
    assert said.getvalue().splitlines() == [
        "Club: Nord and North are merged, but met in",
        f"  2025-01-19 {club.entries()[0].match.get_absolute_url()}",
    ]
    separate = reverse("leagues:member_act", args=[club.league.slug, club.member("Nord").pk])
    page = web.get(manage).text
    assert separate in page
    assert club.entries()[0].get_absolute_url() in page
    web.post(separate, {"action": "unmerge"})
    assert separate not in web.get(manage).text
    assert "No match" in check()
    assert [row["played"] for row in club.standings()] == [row["played"] for row in right]
