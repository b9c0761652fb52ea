"""A cell that a spreadsheet could not work out is named, and never read as "did not play"."""

import io
import re
import struct
import zipfile

import pytest

from ..files import SHEETS, matches_in, problem_in, workbook
from .test_bad_input import zipped


def edited(content, part, pattern, replacement):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    parts[part], count = re.subn(pattern, replacement, parts[part], count=1)
    assert count
    return zipped(parts)


def xlsx(cell):
    return workbook(Scores=[["Date", "North", "East", "South"], ["2025-01-19", 155, cell, 5]])


def wrong_dimension():
    return edited(xlsx("#REF!"), "xl/worksheets/sheet1.xml", rb'ref="A1:D2"', b'ref="A1"')


def ods(cell):
    forty = rb'<table:table-cell[^>]*office:value="40(\.0)?"[^>]*?(/>|>.*?</table:table-cell>)'
    return edited((SHEETS / "clean.ods").read_bytes(), "content.xml", forty, cell)


def xls():
    """Row 2's record of three numbers gives way to a number in B, and error 0x17 in C."""
    content = (SHEETS / "clean.xls").read_bytes()
    at = content.index(struct.pack("<4H", 0xBD, 24, 1, 0))
    number = struct.pack("<5HI", 0x27E, 10, 1, 1, 17, 155 << 2 | 2)
    error = struct.pack("<5H4B", 0x205, 10, 1, 2, 17, 0x17, 1, 0, 0)
    return content[:at] + number + error + content[at + 28 :]


ODS_ERROR = (
    b'<table:table-cell table:formula="of:=#REF!" office:value-type="string"'
    b' office:string-value=""><text:p>#REF!</text:p></table:table-cell>'
)


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (xls, "“#REF!”"),
        (wrong_dimension, "“#REF!”"),
        (lambda: ods(ODS_ERROR), "“#REF!”"),
        (lambda: ods(b'<table:table-cell table:formula="of:=20+20"/>'), "“=20+20” has no saved"),
        (lambda: xlsx("=B2-115"), "“=B2-115” has no saved value"),
        (lambda: xlsx("=Earlier!Total"), "“=Earlier!Total” has no saved value"),
    ],
)
def test_the_cell_is_named(make, said):
    problem = str(problem_in(make()))
    assert "row 2, column C (East)" in problem
    assert said in problem


def test_a_fault_in_a_column_that_is_not_read_does_no_harm():
    rows = [["Date", "North", "East", "Total"], ["2025-01-19", 155, 40, "=B2+C2"]]
    assert matches_in(workbook(Scores=rows)) == ["2025-01-19 North 155 > East 40"]
