"""Any league, in any layout, is read right or asked about. With -s, the shares are printed."""

import os
from collections import Counter

from scorepad.exchange.reading.understood import Ambiguous

from ..files import read
from .made_up import MadeUp

SHEETS = int(os.environ.get("RUMMY_MADE_UP_SHEETS", "320"))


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
    for seed in range(SHEETS):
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
