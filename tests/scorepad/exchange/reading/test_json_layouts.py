"""Import reads a file of records as the `replay` and `solve` commands do."""

import json

import pytest

from games.engine.errors import BadRecord
from games.engine.json_lines import read_objects

from ..files import matches_in, problem_in

RECORDS = [
    {
        "format": "carousel-rummy/1",
        "date": "2025-01-19",
        "players": ["North", "East"],
        "rounds": [{"left": [left, 2], "end": "knock", "by": 1}],
        "finished_early": True,
    }
    for left in (36, 12)
]
FIRST, SECOND = map(json.dumps, RECORDS)
SPREAD = "\n".join(json.dumps(record, indent=1) for record in RECORDS)
LAYOUTS = {
    "one a line": f"{FIRST}\n{SECOND}\n",
    "old Mac line ends and blank lines": f"\r{FIRST}\r \r{SECOND}",
    "joined with no line end": FIRST + SECOND,
    "each over many lines": SPREAD,
    "a list": json.dumps(RECORDS, indent=1),
    "whole numbers with a point": f"{FIRST}\n{SECOND}".replace("36", "36.0"),
}


@pytest.mark.parametrize("text", LAYOUTS.values(), ids=LAYOUTS)
def test_every_layout_gives_the_same_records(text):
    assert list(read_objects(text.encode())) == RECORDS
    assert matches_in(text) == ["2025-01-19 East 59 > North 0", "2025-01-19 East 35 > North 0"]


@pytest.mark.parametrize("bad", [FIRST[:-1], FIRST[:25], f"{FIRST},", "12 apples", "{"])
def test_a_bad_line_is_one_fault_in_its_own_place(bad):
    text = f"{FIRST}\n{bad}\n{SECOND}\n"
    first, fault, last = read_objects(text.encode())
    assert [first, last] == RECORDS
    assert str(fault) == str(problem_in(text))
    assert str(fault).startswith("Line 2 is not readable JSON")
    assert list(read_objects(f"{bad}\n{SECOND}".encode()))[1:] == [last]


@pytest.mark.parametrize(
    ("text", "cause"),
    [(SPREAD.replace("12,", "12;"), "Line 30 is not readable"), (SPREAD[:-1], "cut off")],
)
def test_a_fault_in_a_record_of_many_lines_is_told_once(text, cause):
    first, fault = read_objects(text.encode())
    assert (first, type(fault)) == (RECORDS[0], BadRecord)
    assert cause in str(fault)
    assert cause in str(problem_in(text))
