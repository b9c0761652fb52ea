"""A programmer's own bot in the arena."""

import json
import sys

import pytest
from django.core.management import CommandError

from games.bots import own
from tests.games.bots.test_arena import arena
from tests.support.api import EXAMPLE_BOT

ONE_ROUND = "--rules", '{"rounds": 1}', "--matches", "2"


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield lambda source: (tmp_path / "mybot.py").write_text(source, "utf-8")
    sys.modules.pop("mybot", None)
    own.load.cache_clear()


def test_the_manuals_bot_plays_in_any_process(write):
    write(EXAMPLE_BOT)
    here, apart = (arena("mybot:move", "level5", *ONE_ROUND, "--workers", n) for n in "12")
    assert here == apart
    assert sum(here["wins"]) == 2


@pytest.mark.parametrize("rules", [{}, {"jokers": "free", "draws": 2, "hand_size": 15}])
def test_the_manuals_bot_makes_only_legal_moves(write, rules):
    write(EXAMPLE_BOT)
    options = "--rules", json.dumps(rules | {"rounds": 1}), "--matches", "4", "--workers", "1"
    assert sum(arena(*["mybot:move"] * 4, *options)["wins"]) == 4


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def move(view): return 'pass'", "illegal move, 'pass': You cannot pass"),
        ("def move(view): return 'jump'", "“jump” is not a move"),
        ("def move(view): print('hm')", "returned None"),
        ("\ndef move(view): return view['id']", r"raised KeyError: 'id' \(mybot.py, line 2\)"),
        ("def move(view): raise SystemExit(3)", "raised SystemExit"),
        ("def move(view) return", "Cannot load mybot:move .* SyntaxError"),
        ("def other(view): pass", "no attribute 'move'"),
        ("move = 3", "not a function"),
    ],
)
def test_a_fault_ends_the_run_with_one_message(write, capsys, source, message):
    write(source)
    with pytest.raises(CommandError, match=message):
        arena("mybot:move", "level1", *ONE_ROUND, "--workers", "1")
    assert capsys.readouterr().out == ""


def test_a_bot_that_ends_its_process_gets_one_message_too(write):
    write("import os\ndef move(view): os._exit(1)")
    with pytest.raises(CommandError, match="process crashed"):
        arena("mybot:move", "level1", *ONE_ROUND, "--workers", "2")
