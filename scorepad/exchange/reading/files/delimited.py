"""Text to cells: CSV with any separator, cells pasted from a spreadsheet, or aligned columns."""

import csv
import io
import re
import sys
from collections.abc import Iterator
from itertools import islice

from django.utils.translation import gettext as _

from .. import limits
from ..cells.dates import looks_like_date
from ..cells.numbers import is_number
from ..cells.words import is_heading
from ..understood import Spot, refusal_at
from .grid import Cell, Sheet, trimmed

_SEPARATORS = "\t;,|؛،"
_DECLARED = re.compile(r'"?sep=(.)"?[^\w\r\n]*(?=[\r\n])', re.IGNORECASE)
_SAMPLE_ROWS = 60


def split_cells(text: str) -> Sheet:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    if (declared := _DECLARED.match(text)) and declared[1] != '"':
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = _separator(text[:65536])
    if not separator:
        gap = r"[ \t]{2,}" if re.search(r"\S {2,}\S", text) else r"[ \t]+"
        separator, text = "\t", re.sub(gap, "\t", re.sub(r"(?m)^[ \t]+", "", text))
    rows: list[list[Cell]] = []
    widths = []
    cells = 0
    for fields in _fields(text, separator):
        row = trimmed([sys.intern(field.strip()) for field in fields])
        rows.append(row)
        if row:
            widths.append(len(fields))
            cells += len(row)
        # One more is allowed for the headings, and empty rows count for little.
        limits.check_grid(max(len(widths) - 1, len(rows) // 20), len(row), cells)
    *others, last = widths[-6:] or [0]
    cut_short = not text.endswith("\n") and len(set(others)) == 1 and last < others[0]
    return Sheet("", rows, cut_short=cut_short)


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)


def _fields(text: str, separator: str) -> Iterator[list[str]]:
    # A quotation mark that is never closed swallows all that follows it, this mark included.
    end = "\ue000end"
    number = 0
    try:
        for number, fields in enumerate(_reader(f"{text}\n{end}", separator), start=1):
            if fields == [end]:
                return
            if fields and fields[-1].endswith(end):
                cause = _("A quotation mark is never closed. The file may be cut off.")
                raise refusal_at(Spot(number), cause, skippable=False)
            yield fields
    except csv.Error:
        cause = _("A cell is far too long. A quotation mark may be missing.")
        raise refusal_at(Spot(number + 1), cause, skippable=False) from None


def _separator(sample: str) -> str:
    """The one that uncovers the most numbers, dates and known headings; empty for spaces."""
    scores = {}
    for separator in _SEPARATORS:
        rows = [row for row in islice(_reader(sample, separator), _SAMPLE_ROWS) if row]
        if split := [row[:50] for row in rows if len(row) > 1]:
            known = sum(_recognised(field.strip()) for row in split for field in row)
            scores[separator] = known + len(split)
    best = max(scores, key=lambda separator: scores[separator], default="")
    return best if scores.get(best, 0) > min(sample.count("\n"), _SAMPLE_ROWS) / 2 else ""


def _recognised(field: str) -> bool:
    return is_number(field) or looks_like_date(field) or is_heading(field)
