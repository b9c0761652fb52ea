"""Any league, in any layout, is read right or asked about. With -s, the shares are printed."""

import os
from collections import Counter

import pytest

from scorepad.exchange.reading.understood import Ambiguous

from ..files import read
from .made_up import MadeUp

SHEETS = int(os.environ.get("RUMMY_MADE_UP_SHEETS", "320"))
FIRST_SEED = int(os.environ.get("RUMMY_FIRST_SEED", "0"))


def outcome(sheet, text):
    """Read it as its owner would, who gives only answers that are offered."""
    choices, way = {"roles": {}, "game": "Carousel"}, "no question"
    for _ in range(4):
        reading = read(text, **choices)
        if not isinstance(reading.problem, Ambiguous):
            break
        way = way.replace("no question", "the advice was right")
        if reading.problem.option == "cells":
            choices["cells"] = sheet.tells
        for column in reading.columns.values():
            if column.answers:
                right = [role for role in column.answers if role in sheet.roles[column.heading]]
                assert right, f"{column.heading} is none of {column.answers}"
                choices["roles"][column.key] = right[0]
                if right[0] != column.answers[0]:
                    way = "another answer was needed"
    assert reading.problem is None, reading.problem
    matches = [
        (record.date, set(zip(record.players, totals or [None] * len(places), places, strict=True)))
        for _spot, record, totals, places, *_more in reading.found
    ]
    assert matches == sheet.expected, "It was misread."
    return way


def test_a_sheet_is_read_right_or_asked_about():
    ways = Counter()
    for seed in range(FIRST_SEED, FIRST_SEED + SHEETS):
        sheet = MadeUp(seed)
        text = sheet.write()
        try:
            ways[outcome(sheet, text)] += 1
        except AssertionError as error:
            error.add_note(f"Seed {seed}:\n{text}")
            raise
    print({way: f"{count / SHEETS:.1%}" for way, count in ways.items()})
    # Asking about everything would never be wrong either.
    assert ways["no question"] > SHEETS * 0.6


@pytest.mark.parametrize(
    "seed",
    [
        pytest.param(101679, id="match numbers with gaps where other games were"),
        pytest.param(200406, id="two tick boxes that are seldom both ticked"),
        pytest.param(212275, id="places that count up, beside players who always win"),
        pytest.param(310723, id="remarks that recur like names"),
        pytest.param(324774, id="two columns that never change"),
        pytest.param(502436, id="scores that are nearly all zeros"),
        pytest.param(502615, id="a column of two values that follows the places"),
    ],
)
def test_a_column_that_passes_for_another_kind_by_chance_is_asked_about(seed):
    sheet = MadeUp(seed)
    assert outcome(sheet, sheet.write()) != "no question"
