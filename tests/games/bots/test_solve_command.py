import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command


def solve(*args, out=None):
    out = out or StringIO()
    call_command("solve", *args, stdout=out, stderr=StringIO())
    return out.getvalue()


def file_of(tmp_path, *lines, encoding="utf-8"):
    path = tmp_path / "positions.jsonl"
    texts = [line if isinstance(line, str) else json.dumps(line) for line in lines]
    path.write_text("\r\n".join(texts), encoding=encoding)
    return str(path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_each_line_gets_the_table_and_hand_after_its_best_play(tmp_path, encoding):
    position = {"table": "8H 9H JK=10H", "hand": "6H 2C"}
    free = {**position, "rules": {"jokers": "free"}}
    printed = solve(file_of(tmp_path, position, "", free, encoding=encoding))
    assert [json.loads(line) for line in printed.splitlines()] == [
        {"table": None, "hand": "6H 2C"},
        {"table": "6H JK=7H 8H 9H", "hand": "2C"},
    ]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ({"table": "7H 7H 7S", "hand": "2C"}, "7H 7H 7S is not a group"),
        ({"table": "KS AS 2S", "hand": "2C"}, "never both"),
        ({"table": "5D 6D JK", "hand": "2C"}, "which card the joker stands for"),
        ({"table": "", "hand": "2C 11X"}, "“11X” is not a card"),
        ({"table": "", "hand": "JK=2C"}, "JK=2C"),
        ({"table": "5C 5D 5S", "hand": "5C 5C"}, "only two of each card. Check 5C"),
        ({"table": "5C 5D JK=5S", "hand": "JK JK"}, "Check JK"),
        ({"table": "", "hand": "2C " * 1000}, "at most 2000 characters"),
        ({"table": "", "hand": ["2C"]}, "“hand”"),
        ({"hand": "2C"}, "“table”"),
        ({"table": "", "hand": "2C", "rules": {"wild": 2}}, "“wild”"),
        ({"table": "", "hand": "2C", "rules": "free"}, "House rules"),
        ("[1, 2]", "JSON object"),
        ('{"table": ', "Line 1"),
    ],
)
def test_a_bad_line_is_named_and_the_next_is_still_solved(tmp_path, line, named):
    out = StringIO()
    with pytest.raises(CommandError, match="Position 1: "):
        solve(file_of(tmp_path, line, {"table": "", "hand": "AS 2S 3S"}), out=out)
    refusal, answer = map(json.loads, out.getvalue().splitlines())
    assert named in refusal["message"]
    assert answer == {"table": "AS 2S 3S", "hand": ""}


def test_a_typed_position_is_explained():
    printed = solve("--table", "4♥ 5♥ 6♥ 7♥ / tc td ts", "--hand", "7c 7s 3d")
    assert printed.splitlines() == [
        "Play 7C 7S.",
        "Move 7H.",
        "The table becomes:",
        "  * 4H 5H 6H",
        "    10C 10D 10S",
        "  * 7C 7H 7S",
        "(* is new or changed)",
        "Left in hand: 3D, worth 3. That is low enough to knock.",
    ]


def test_no_play_and_going_out_are_explained():
    position = "--table", "8H 9H JK=10H", "--hand", "6H"
    assert solve(*position) == "There is no play. The hand is worth 6.\n"
    assert "goes out" in solve(*position, "--rules", '{"jokers": "free"}')


@pytest.mark.parametrize(
    ("args", "named"),
    [
        ((), "either a FILE"),
        (("--table", "5C 5D 5S"), "--hand"),
        (("missing.jsonl",), "Cannot read missing.jsonl"),
        (("--table", "5C 5D", "--hand", "2C"), "5C 5D is too short"),
        (("--hand", "2C", "--rules", "free"), "not readable JSON"),
    ],
)
def test_bad_arguments_are_named(args, named):
    with pytest.raises(CommandError, match=named):
        solve(*args)
