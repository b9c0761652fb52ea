import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.db import connection
from django.utils import timezone

from rummy_site.backups import archive, automatic, scratch
from tests.support.installation import Installation

ADD_NORTH = "from games.accounts.guests import create_guest; print(create_guest('North').pk)"
EVERY_ROW = """
from django.apps import apps
import json
for model in apps.get_models(include_auto_created=True):
    rows = [json.dumps(row, sort_keys=True, default=str) for row in model._base_manager.values()]
    print(model._meta.label, sorted(rows))
"""


def names(site):
    with closing(sqlite3.connect(site.folder / "rummy.sqlite3")) as database:
        return [name for [name] in database.execute("SELECT name FROM accounts_user")]


def test_a_backup_taken_during_writes_restores_whole_on_a_new_machine(site, tmp_path):
    site.python(ADD_NORTH)
    with closing(sqlite3.connect(site.folder / "rummy.sqlite3")) as live:
        live.executescript("CREATE TABLE pair (a, b); INSERT INTO pair VALUES (0, 0)")
        with ThreadPoolExecutor(1) as thread:
            backup = thread.submit(site.output, "backup", tmp_path / "saved.zip")
            while not backup.done():
                with live:
                    live.execute("UPDATE pair SET a = a + 1")
                    live.execute("UPDATE pair SET b = b + 1")

    new = Installation(tmp_path / "new")
    new.output("restore", backup.result())
    assert names(new) == ["North"]
    for key in ("secret_key", "push_key"):
        assert (new.folder / key).read_text() == (site.folder / key).read_text()
    with closing(sqlite3.connect(new.folder / "rummy.sqlite3")) as restored:
        [(a, b)] = restored.execute("SELECT a, b FROM pair")
    assert a == b > 0


@pytest.mark.slow
def test_a_restore_can_be_undone_and_also_mends_a_ruined_database(site):
    empty = site.output("backup")
    site.python(ADD_NORTH)
    site.output("restore", empty)
    assert names(site) == []

    [undo] = site.folder.glob("backups/before-restore-*.zip")
    (site.folder / "rummy.sqlite3").write_bytes(b"ruined" * 1000)
    site.output("restore", undo)
    assert names(site) == ["North"]
    assert list(site.folder.glob("backups/damaged-*.sqlite3"))


@pytest.mark.parametrize(
    "ruin",
    [lambda data: b"", lambda data: data[:40960] + b"ruined!!" * 4096 + data[73728:]],
    ids=["emptied", "pages overwritten"],
)
def test_a_damaged_database_is_kept_untouched_with_its_log(site, ruin):
    backup = site.output("backup")
    site.python(f"{ADD_NORTH}; import os; os._exit(0)")
    database = site.folder / "rummy.sqlite3"
    database.write_bytes(ruin(database.read_bytes()))
    before = [database.read_bytes(), (site.folder / "rummy.sqlite3-wal").read_bytes()]
    site.output("restore", backup)
    assert [path.read_bytes() for path in sorted(site.folder.glob("backups/damaged-*"))] == before
    assert names(site) == []


def test_only_the_folders_of_killed_backups_are_cleared_away(settings, tmp_path):
    settings.RUMMY_DATA_DIR = tmp_path
    killed, foreign = tmp_path / "backups/.partial-a", tmp_path / ".partial-b"
    with scratch.folder(tmp_path) as running:
        for file in (killed / "backup.zip", foreign / "letter.txt"):
            file.parent.mkdir(parents=True)
            file.touch()
        scratch.clear_abandoned()
        assert [path.exists() for path in (killed, foreign, running)] == [False, True, True]


def test_restore_waits_for_the_server_to_stop(site):
    site.serve()
    assert "Stop it" in site.refusal("restore", site.output("backup"))


def test_backup_writes_over_no_file_and_notices_a_wrong_data_folder(empty_site, tmp_path):
    (tmp_path / "taken.zip").write_text("precious")
    assert "already exists" in empty_site.refusal("backup", tmp_path / "taken.zip")
    assert "nothing to back up" in empty_site.refusal("backup")


def test_migrating_takes_a_backup_first_and_only_when_there_is_something_to_do(site):
    site.output("migrate")
    assert not (site.folder / "backups").exists()
    site.output("migrate", "sessions", "zero")
    [backup] = site.folder.glob("backups/before-upgrade-*.zip")
    assert b"django_session" in zipfile.ZipFile(backup).read("rummy.sqlite3")


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has no daily backups")
def test_a_week_of_daily_backups_is_kept(transactional_db, settings, tmp_path, monkeypatch):
    settings.RUMMY_DATA_DIR = tmp_path
    by_hand = automatic.take("backup")
    start = timezone.now().replace(hour=1)
    for day in range(9):
        for hour in (0, 12):
            now = start + timedelta(days=day, hours=hour)
            monkeypatch.setattr(timezone, "now", lambda now=now: now)
            automatic.take_daily()
    kept = [path.name[6:16] for path in sorted(tmp_path.glob("backups/daily-*"))]
    assert kept == [str(start.date() + timedelta(days=day)) for day in range(2, 9)]
    assert by_hand.exists()


def zipped(path, **files):
    with zipfile.ZipFile(path, "w") as packed:
        for name, content in files.items():
            packed.writestr(name, content)


@pytest.mark.parametrize(
    "make",
    [
        lambda path: path.write_text("not a zip"),
        lambda path: zipped(path, other="a zip of something else"),
        lambda path: zipped(path, secret_key="key", **{"rummy.sqlite3": "not a database" * 100}),
        lambda path: zipped(path, secret_key="key", **{"rummy.sqlite3": ""}),
    ],
)
def test_what_is_not_a_backup_is_refused_before_anything_is_touched(tmp_path, make):
    make(tmp_path / "file.zip")
    refusal = pytest.raises(CommandError, match="not a Carousel Rummy backup")
    with refusal, archive.unpacked(tmp_path / "file.zip"):
        pass


@pytest.mark.slow
def test_every_row_survives_the_move_to_postgresql_and_back(site, postgresql, tmp_path):
    site.output("demo")
    before = site.python(EVERY_ROW)
    assert "play " in before

    moved = Installation(tmp_path / "moved", DATABASE_URL=postgresql.url)
    moved.output("restore", site.output("backup"))
    site.output("restore", moved.output("backup"))
    assert moved.python(EVERY_ROW) == site.python(EVERY_ROW) == before
    assert moved.python(ADD_NORTH) == site.python(ADD_NORTH)
