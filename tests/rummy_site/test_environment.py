import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from rummy_site import data_folder, environment, release
from rummy_site.environment import BadSetting


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        ("", ""),
        (" https://Rummy.Example.org/ ", "https://rummy.example.org"),
        ("https://rummy.example.org:443", "https://rummy.example.org"),
        ("http://192.168.1.20:8000", "http://192.168.1.20:8000"),
        ("http://[fd00::7]:80", "http://[fd00::7]"),
    ],
)
def test_a_public_address_is_spelled_as_browsers_spell_it(monkeypatch, typed, origin):
    monkeypatch.setenv("SETTING", typed)
    assert environment.origin("SETTING") == origin


@pytest.mark.parametrize(
    ("read", "typed"),
    [
        (environment.origin, "rummy.example.org"),
        (environment.origin, "https://example.org/rummy"),
        (environment.origin, "https://example.org:port"),
        (environment.mail, "mail.example.org"),
        (environment.switch, "maybe"),
        (environment.networks, "localhost"),
        (environment.time_zone, "Mars/Olympus"),
        (lambda name: environment.count(name, 1), "0"),
        (lambda name: environment.count(name, 1), "two"),
        (lambda name: environment.seconds(name, 1), "-1"),
        (lambda name: environment.seconds(name, 1), "nan"),
    ],
)
def test_a_wrong_value_is_refused_by_name(monkeypatch, read, typed):
    monkeypatch.setenv("SETTING", typed)
    with pytest.raises(BadSetting, match="SETTING must be"):
        read("SETTING")


@pytest.mark.parametrize("url", ["mysql://host/rummy", "nonsense", "postgres://host:port/rummy"])
def test_only_the_supported_databases_are_accepted(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(BadSetting, match="DATABASE_URL"):
        environment.database(Path("unused"))


def test_the_manual_lists_every_variable():
    source = "".join(path.read_text("utf-8") for path in release.PACKAGE.glob("*.py"))
    variables = set(re.findall(r'"(RUMMY_[A-Z_]+|[A-Z]+_URL)"', source))
    manual = (release.ROOT / "docs" / "settings.md").read_text("utf-8")
    assert "REDIS_URL" in variables
    assert {name for name in variables if f"| `{name}` |" not in manual} == set()


def test_servers_that_start_together_get_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as threads:
        [key] = set(threads.map(data_folder.secret_key, [tmp_path] * 8))
    assert len(key) >= 50
    assert os.name == "nt" or (tmp_path / "secret_key").stat().st_mode & 0o077 == 0


def test_the_release_changes_with_a_file_and_not_with_its_place_or_its_bytecode(tmp_path):
    here, there = tmp_path / "here", tmp_path / "there"
    for folder in (here, there):
        (folder / "__pycache__").mkdir(parents=True)
        (folder / "__pycache__" / "site.pyc").write_text(folder.name)
        (folder / "site.js").write_text("one")
    assert release.fingerprint([here]) == release.fingerprint([there])
    (there / "site.js").write_text("two")
    assert release.fingerprint([here]) != release.fingerprint([there])
