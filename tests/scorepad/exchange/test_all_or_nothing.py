"""An import is seen whole or not at all, and can be taken out whole."""

import datetime
import os
import subprocess
import sys

import pytest
from django.utils import timezone

from games.accounts.models import Player
from games.models import Match
from games.views import history_of
from games.web.refusals import Refused
from scorepad.exchange.importing import undoing
from scorepad.exchange.importing.storing import Store
from scorepad.exchange.models import Import
from scorepad.leagues.matches import editing
from scorepad.leagues.people.members import add_member
from tests.support.server import database_url, wait_until

from .files import CLEAN

LONG = "Date,North,East\n" + "".join(
    f"2025-01-19,{n * 7 % 300},{n * 11 % 97}\n" for n in range(3000)
)


def test_nothing_shows_before_the_last_step_or_stays_after_a_failure(club, organiser, monkeypatch):
    add_member(club.league, "North", organiser)

    def look_then_fail(store):
        assert [match.status for match in Match.with_hidden.all()] == ["finished"] * 3
        assert not Match.objects.exists()
        assert (club.entries(), club.standings(), list(history_of(organiser))) == ([], [], [])
        assert [member.name for member in club.league.members.people()] == ["North"]
        raise OSError("disk full")

    monkeypatch.setattr(Store, "publish", look_then_fail)
    with pytest.raises(OSError, match="disk full"):
        club.bring_in(CLEAN)
    assert (Match.with_hidden.count(), Player.objects.count()) == (0, 1)
    monkeypatch.undo()
    club.bring_in(CLEAN)
    assert history_of(organiser).count() == 2


@pytest.mark.django_db(transaction=True)
def test_an_import_that_was_killed_is_cleared_away(club, tmp_path):
    (tmp_path / "long.csv").write_text(LONG)
    command = ["manage.py", "import_games", str(tmp_path / "long.csv"), "--league", "New"]
    environment = os.environ | {"DATABASE_URL": database_url()}
    with subprocess.Popen([sys.executable, *command], env=environment) as process:
        wait_until(Match.with_hidden.exists, "the first matches")
        process.kill()
    new = club.other("New")
    assert (new.entries(), new.standings()) == ([], [])
    Import.objects.update(beat_at=timezone.now() - datetime.timedelta(minutes=1))
    assert "/j/" in new.bring_in(CLEAN)
    assert (Match.with_hidden.count(), Player.objects.count()) == (3, 3)


def test_undoing_removes_the_matches_and_the_names_that_nothing_else_uses(club):
    club.bring_in(CLEAN)
    first = club.league.imports.get()
    club.bring_in("Date,East,West\n2025-03-22,9,150\n")
    club.undo(first)
    assert club.results() == ["22 East 9 West 150"]
    assert sorted(Player.objects.values_list("name", flat=True)) == ["East", "West"]
    assert [row["played"] for row in club.standings()] == [1, 1]
    assert "3 added" in club.bring_in(CLEAN)


def test_undoing_lists_later_edits_and_is_refused_if_there_are_more_than_were_seen(club):
    club.bring_in(CLEAN)
    batch = club.league.imports.get()
    club.bring_in(CLEAN.replace("155", "156"))
    club.bring_in(CLEAN.replace("155", "157"))
    seen = undoing.later_edits(batch)
    editing.set_excluded(club.entries()[0], True, None)
    edits = undoing.later_edits(batch)
    assert ([change.action for change in edits.changes], len(edits.corrections)) == (
        ["excluded"],
        2,
    )
    with pytest.raises(Refused, match="edited just now"):
        undoing.withdraw(batch, club.league, seen.token, None)
    club.undo(batch)
    assert Match.with_hidden.count() == 0
