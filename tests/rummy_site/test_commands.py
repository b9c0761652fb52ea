"""What every command has in common: it can run at any moment, and it writes UTF-8."""

import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command

from scorepad.leagues.demo import add_demo
from scorepad.leagues.models import League
from tests.support.server import wait_until


@pytest.mark.slow
def test_commands_wait_for_the_very_first_start(empty_site):
    with ThreadPoolExecutor() as threads:
        starting = threads.submit(empty_site.serve)
        wait_until((empty_site.folder / "rummy.sqlite3").exists)
        commands = [threads.submit(empty_site.output, name) for name in ("demo", "clean_up")]
        assert "league: " in commands[0].result()
        assert "Removed" in commands[1].result()
        assert starting.result().is_running


def test_a_command_before_the_first_start_gets_one_line(empty_site):
    assert "not ready yet" in empty_site.refusal("standings", "--league", "Club")


def test_output_is_utf_8_whatever_the_code_page(site):
    assert site.python("print('شمال')", PYTHONIOENCODING="cp1252") == "شمال"


def test_output_writes_the_file_in_the_format_of_its_ending(db, tmp_path, capsys):
    add_demo()
    league = ["--league", League.objects.get().name]
    call_command("standings", *league)
    printed = capsys.readouterr().out
    call_command("standings", *league, "--output", tmp_path / "table.csv")
    call_command("export_games", *league, "--output", tmp_path / "matches.xlsx")
    assert capsys.readouterr().out == ""
    assert (tmp_path / "table.csv").read_bytes() == printed.encode()
    with zipfile.ZipFile(tmp_path / "matches.xlsx") as workbook:
        assert "xl/workbook.xml" in workbook.namelist()
    with pytest.raises(CommandError, match="Cannot write"):
        call_command("export_games", *league, "--output", tmp_path / "missing" / "matches.csv")
