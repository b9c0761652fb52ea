import io
import json
from contextlib import suppress
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

CASES = Path(__file__).parents[1] / "cases"
RECORD = {
    "format": "carousel-rummy/1",
    "players": ["North", "شمال"],
    "rounds": [{"left": [36, 2], "end": "knock", "by": 1}],
}
SCORED = {"points": [[0, 34]], "totals": [0, 34], "winners": []}


def run(path, *flags):
    out = io.StringIO()
    with suppress(CommandError):
        call_command("replay", path, *flags, stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


@pytest.fixture
def replayed(tmp_path):
    def replay(content, *flags):
        path = tmp_path / "records.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return run(path, *flags)

    return replay


def test_every_case_gives_its_expected_line():
    expected = map(json.loads, (CASES / "matches.expected.jsonl").read_text().splitlines())
    for line, wanted in zip(run(CASES / "matches.jsonl"), expected, strict=True):
        assert bool(line.pop("message", None)) == ("error" in wanted)
        assert line == wanted


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_one_record_may_be_laid_out_freely(replayed, encoding):
    text = json.dumps(RECORD, indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert replayed(text.encode(encoding)) == [SCORED]


def test_a_bad_line_stops_no_other_and_fails_the_command(replayed, tmp_path):
    first, bad, last = replayed(f"{json.dumps(RECORD)}\n\n{{oops\n{json.dumps(RECORD)}".encode())
    assert (first, last, bad["error"]) == (SCORED, SCORED, "bad_record")
    assert "Line 3" in bad["message"]
    with pytest.raises(CommandError):
        call_command("replay", tmp_path / "records.json", stdout=io.StringIO())


@pytest.mark.parametrize(
    "content", [b"", b"\xff\xfe\xfd", b"[" * 100_000, json.dumps(RECORD, indent=1)[:-9].encode()]
)
def test_an_unreadable_file_is_one_bad_record(replayed, content):
    assert [line["error"] for line in replayed(content)] == ["bad_record"]


@pytest.mark.parametrize(
    ("extra", "totals", "winners"),
    [
        ({"stopped": True}, [0, 34], []),
        ({"finished_early": True}, [0, 59], [1]),
        ({"rounds": [], "places": [1, 2]}, [0, 0], [0]),
        ({"rounds": [], "totals": [-5, 80], "places": [1, 2]}, [-5, 80], [0]),
        ({"rounds": [], "totals": [80, 80]}, [80, 80], [0, 1]),
    ],
)
def test_optional_fields_decide_the_winners(replayed, extra, totals, winners):
    [line] = replayed(RECORD | extra)
    assert (line["totals"], line["winners"]) == (totals, winners)


@pytest.mark.parametrize("rules", [{"wild": 1}, {"draws": 6}, {"draws": True}, {"must_play": 1}])
def test_a_wrong_house_rule_is_named(replayed, rules):
    [line] = replayed(RECORD | {"rules": rules})
    assert line["error"] == "bad_record"
    assert next(iter(rules)) in line["message"]


def test_places_are_added_when_asked_for_and_empty_until_the_match_is_over(replayed):
    assert replayed(RECORD, "--places") == [{**SCORED, "places": []}]
    assert replayed({**RECORD, "rules": {"rounds": 1}}, "--places") == [
        {"points": [[0, 34]], "totals": [0, 59], "winners": [1], "places": [2, 1]}
    ]


def test_a_round_after_the_last_of_a_fixed_number_is_refused(replayed):
    [line] = replayed({**RECORD, "rules": {"rounds": 1}, "rounds": RECORD["rounds"] * 2})
    assert line["message"] == "Round 2 comes after the end of the match."
