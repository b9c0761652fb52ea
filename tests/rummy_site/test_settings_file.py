import io
import os
import zipfile

import pytest
from django.core.management import CommandError, call_command

from rummy_site import environment, settings_file
from rummy_site.backups import kept_settings

MAIL = "smtp+tls://north:pa$word'${HOME}@mail.test:587"


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("RUMMY_DATA_DIR", str(tmp_path))
    for name in ("RUMMY_TIME_ZONE", "DATABASE_URL", "REDIS_URL"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "settings.env"


def values(file):
    return {name: kept.value for name, kept in settings_file.read(file).items()}


def configure(*arguments):
    call_command("configure", *arguments, stdout=(printed := io.StringIO()))
    return printed.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        b"RUMMY_WORKERS=3\nRUMMY_TIME_ZONE=Asia/Tehran\n",
        b"\xef\xbb\xbfRUMMY_WORKERS=3\r\nRUMMY_TIME_ZONE=Asia/Tehran",
        b"# Ours\r\rRUMMY_WORKERS = 3 # cores\r  export RUMMY_TIME_ZONE='Asia/Tehran' \r",
        b'RUMMY_WORKERS="3"\nRUMMY_TIME_ZONE=Asia/Tehran\xc2\xa0\nRUMMY_WORKERS=3\n\n',
    ],
)
def test_the_file_reads_the_same_however_it_was_saved(file, saved):
    file.write_bytes(saved)
    assert values(file) == {"RUMMY_WORKERS": "3", "RUMMY_TIME_ZONE": "Asia/Tehran"}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("RUMMY_WORKERS: 3", "Write NAME=value"),
        ("smtp://north:hunter2@mail.test", "Write NAME=value"),
        ("EMAIL_URL='smtp://north:hunter2@mail.test", "Write NAME=value"),
        ("RUMMY_MAIL_FROM=“hunter2”", "RUMMY_MAIL_FROM must be on one line, in plain quotation"),
        ("RUMMY_BOT_PAUSE=2", "RUMMY_BOT_PAUSE is set on line 1 too"),
        ("RUMMY_WORKERS=hunter2", "RUMMY_WORKERS must be a whole number"),
        ("RUMMY_WROKERS=3", "No setting is called RUMMY_WROKERS. Did you mean RUMMY_WORKERS?"),
        ("rummy_workers=3", "No setting is called rummy_workers. Did you mean RUMMY_WORKERS?"),
        ("hunter2==", "No setting has that name"),
        ("RUMMY_DATA_DIR=/elsewhere", "RUMMY_DATA_DIR is needed before"),
    ],
)
def test_a_wrong_line_is_named_by_its_number_and_shows_no_password(file, line, message):
    file.write_text(f"RUMMY_BOT_PAUSE=1\n# A comment\n\n\n{line}\n", "utf-8")
    with pytest.raises(SystemExit) as refusal:
        (environment.count("RUMMY_WORKERS", 1), environment.refuse_unknown_names())
    assert str(refusal.value).startswith(f"{file}, line 5: {message}")
    assert "hunter2" not in str(refusal.value)


def test_a_file_in_another_encoding_is_refused_with_the_remedy(file):
    file.write_text("RUMMY_WORKERS=3\n", "utf-16")
    with pytest.raises(SystemExit, match="Save it again as UTF-8"):
        values(file)


def test_a_variable_wins_unless_it_is_empty(file, monkeypatch):
    file.write_text("RUMMY_WORKERS=3\n")
    monkeypatch.setenv("RUMMY_WORKERS", "")
    assert environment.count("RUMMY_WORKERS", 1) == 3
    monkeypatch.setenv("RUMMY_WORKERS", "4")
    assert environment.count("RUMMY_WORKERS", 1) == 4
    assert "RUMMY_WORKERS=3  (a variable overrides it)" in configure()
    monkeypatch.setenv("RUMMY_WORKERS", "four")
    with pytest.raises(SystemExit, match=r"^RUMMY_WORKERS must be"):
        environment.count("RUMMY_WORKERS", 1)


def test_configure_keeps_changes_and_removes_settings_and_leaves_the_rest(file):
    printed = configure(f"EMAIL_URL={MAIL}", "RUMMY_WORKERS=3", "RUMMY_POOL_SIZE=4")
    assert "EMAIL_URL=(hidden)" in printed
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0
    file.write_text(f"# Ours\n{file.read_text()}")
    configure("--https", "rummy.test", "RUMMY_WORKERS=2", "RUMMY_POOL_SIZE=", "RUMMY_DEBUG=")
    assert values(file) == {
        "EMAIL_URL": MAIL,
        "RUMMY_WORKERS": "2",
        "RUMMY_PUBLIC_URL": "https://rummy.test",
        "RUMMY_TRUSTED_PROXIES": "127.0.0.1",
        "RUMMY_HTTPS_ONLY": "1",
    }
    assert file.read_text().startswith("# Ours\n")


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ("RUMMY_TIME_ZONE=Mars/Olympus", "^RUMMY_TIME_ZONE must be a time zone"),
        ("RUMMY_TIMEZONE=UTC", "Did you mean RUMMY_TIME_ZONE"),
        ("RUMMY_TIME_ZONE", "NAME=value"),
        ("RUMMY_MAIL_FROM=two\nlines", "on one line"),
        ("--https=rummy.test/cards", "RUMMY_PUBLIC_URL must be an address with no path"),
        ("--https=rummy.test\u200f", "RUMMY_PUBLIC_URL must be an address"),
        ("--https=http://rummy.test", "no http://"),
        ("--https=", "needs the site's name"),
    ],
)
def test_configure_saves_nothing_if_one_change_is_wrong(file, wrong, message):
    variables = os.environ.copy()
    with pytest.raises((CommandError, SystemExit), match=message):
        configure("RUMMY_WORKERS=3", wrong)
    assert not file.exists()
    assert os.environ == variables


def test_every_key_and_every_services_address_counts_as_a_secret():
    holding_one = {name for name in environment.known if name.endswith(("_KEY", "_URL"))}
    assert holding_one - settings_file.SECRETS == {"RUMMY_PUBLIC_URL"}


def backed_up(file):
    with zipfile.ZipFile(backup := file.with_name("backup.zip"), "w") as archive:
        kept_settings.add_to(archive)
    return kept_settings.read(backup)


def test_a_restore_leaves_this_machines_settings_and_names_the_backups(file):
    configure("RUMMY_WORKERS=3", "RUMMY_MAX_TABLES=5")
    backup = backed_up(file)
    configure("RUMMY_WORKERS=2")
    assert kept_settings.put_back(backup) == [
        "The settings here are unchanged. The backup's had: RUMMY_WORKERS=3"
    ]
    assert values(file) == {"RUMMY_WORKERS": "2", "RUMMY_MAX_TABLES": "5"}


def test_a_spoilt_file_does_not_stop_a_running_servers_backup(file, caplog):
    file.write_text("half a line")
    backed_up(file)
    assert "line 1" in caplog.text


def test_settings_last_to_the_next_start_and_move_with_a_backup_but_passwords_do_not(site):
    (site.folder / "settings.env").write_text(f"RUMMY_MAX_TABLES=7\nEMAIL_URL={MAIL}\n")
    with zipfile.ZipFile(backup := site.output("backup")) as archive:
        assert not any(b"pa$word" in archive.read(name) for name in archive.namelist())
    (site.folder / "settings.env").unlink()
    assert "If you need them, set EMAIL_URL." in site.run("restore", backup).stderr
    assert site.python("from django.conf import settings; print(settings.RUMMY_MAX_TABLES)") == "7"
