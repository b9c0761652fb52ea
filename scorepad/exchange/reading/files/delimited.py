"""Text to cells: CSV with any separator, cells pasted from a spreadsheet, or aligned columns."""

import csv
import io
import re
import sys
from collections.abc import Iterator

from django.utils.translation import gettext as _

from .. import limits
from ..understood import Spot, refusal_at
from .grid import Cell, Sheet, trimmed

# The rarer a sign is inside a cell, the earlier it stands.
_SEPARATORS = "\t;|؛:,،"
_INSIDE_A_CELL = re.compile(r'"[^"]*"|(?<=\S):')


def split_cells(text: str) -> Sheet:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    lines = _INSIDE_A_CELL.sub("", text[:65536]).split("\n")
    # `csv.Sniffer` cannot see "؛" or "،". Given several lines, it gives up on a title or on ragged
    # rows, and given one, a ";" in a note misleads it. CleverCSV may need a compiler.
    separator = max(_SEPARATORS, key=lambda sign: sum(sign in line for line in lines))
    if sum(separator in line for line in lines) < min(sum(map(bool, lines)) / 3, 20):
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


def _fields(text: str, separator: str) -> Iterator[list[str]]:
    # A quotation mark that is never closed swallows all that follows it, this mark included.
    end = "\ue000end"
    number = 0
    reader = csv.reader(io.StringIO(f"{text}\n{end}"), delimiter=separator, skipinitialspace=True)
    try:
        for number, fields in enumerate(reader, start=1):
            if fields == [end]:
                return
            if fields and fields[-1].endswith(end):
                cause = _("A quotation mark is never closed. The file may be cut off.")
                raise refusal_at(Spot(number), cause, skippable=False)
            yield fields
    except csv.Error:
        cause = _("A cell is far too long. A quotation mark may be missing.")
        raise refusal_at(Spot(number + 1), cause, skippable=False) from None
