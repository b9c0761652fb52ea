"""A bad file gets a refusal that names the cause, and never a traceback."""

import io
import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorepad.exchange.reading import limits

from ..files import CLEAN, SHEETS, problem_in, read, workbook
from .test_saved_forms import FORMS

HEAD = "Date,North,East\n"
RECORD = {"format": "carousel-rummy/1", "players": ["North", "East"], "totals": [155, 40]}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "empty"),
        (" \r\n\r\n", "empty"),
        (HEAD, "no matches under them"),
        (HEAD + "2025-01-19,155,3O1\n", "row 2, column C (East): “3O1” is not a number"),
        (HEAD + "2025-01-19,155,forty\n", "row 2, column C (East): “forty”"),
        (CLEAN + "2025-02-04,1O,2O,\n", "row 5, column B (North): “1O”"),
        (HEAD + "2025-01-19,155,1e99\n", "“1e99” is too large"),
        (HEAD + "2025-02-30,155,40\n", "row 2, column A (Date): “2025-02-30” is not a date"),
        (HEAD + "13/01/2025,1,40\n01/14/2025,1,40\n", "“01/14/2025” does not have its day"),
        (HEAD + "2025-01-19,1,250,40\n", "column D: “40” stands in a column with no name"),
        ("Date,North,north \n2025-01-19,155,40\n", "Two columns have the name"),
        (f"Date,North,{'E' * 41}\n2025-01-19,155,40\n", "longer than 40"),
        ("Match,Player,Score\n1,North,5\n1,north,6\n", "north is in this match twice"),
        ("Date,North,East,Winner\n2025-01-19,155,40,West\n", "The winner “West”"),
        ("Player,Points\nNorth,155\nEast,40\n", "which rows make one match"),
        (CLEAN[:-7], "cut off"),
        (HEAD + '2025-01-19,"155,40\n', "never closed"),
        ((SHEETS / "persian.csv").read_bytes()[:-4], "cut off"),
        ((SHEETS / "padded.xlsx").read_bytes()[:4000], "cut off"),
        ((SHEETS / "clean.xls").read_bytes()[:2000], "damaged"),
        ((SHEETS / "bgstats.json").read_bytes()[:2000], "cut off"),
        (b"%PDF-1.7 ...", "not a score file"),
        (bytes(range(256)) * 4, "not a score file"),
        (zipped({"word/document.xml": "<p/>"}), "not a score file"),
        ("<html><table></table></html>", "web page"),
        ('{"hello": 1}', "neither match records nor"),
        (json.dumps(RECORD) + "\n" + json.dumps({**RECORD, "totals": [1]}), "row 2: “totals”"),
        (json.dumps({**RECORD, "players": ["North", "NORTH"]}), "twice"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_refusals(content, said):
    assert said in str(problem_in(content))


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: b"1" * (limits.MAX_BYTES + 1), "larger than 10 MB"),
        (lambda: "North,East\n" + "15,4\n" * (limits.MAX_ROWS + 1), "more than 100,000 rows"),
        (lambda: "a," * 3000 + "\n", "more than 2,000 columns"),
        (lambda: "[" * 100_000, "nested more than 32"),
        (lambda: zipped({"xl/big.xml": bytes(limits.MAX_UNPACKED_BYTES + 1)}), "Unpacked"),
    ],
)
def test_limits(make, said):
    assert said in str(problem_in(make()))


def test_a_small_workbook_that_asks_for_all_memory_is_refused():
    with zipfile.ZipFile(io.BytesIO(workbook(Scores=[["North"], ["far"]]))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    sheet = "xl/worksheets/sheet1.xml"
    parts[sheet] = parts[sheet].replace(b'r="A2"', b'r="ALL99999"').replace(b'r="2"', b'r="99999"')
    assert "too large to open" in str(problem_in(zipped(parts)))


TEXT_FILES = [
    *(form.encode() for form in FORMS.values()),
    *(path.read_bytes() for path in sorted(SHEETS.glob("*")) if path.suffix in (".csv", ".txt")),
    json.dumps(json.loads((SHEETS / "bgstats.json").read_text())).encode(),
    json.dumps({**RECORD, "id": "a", "date": "2025-01-19", "places": [2, 1]}).encode(),
]
WORKBOOKS = [(SHEETS / name).read_bytes() for name in ("padded.xlsx", "clean.xls", "clean.ods")]
SCRAPS = [b"", b"\n", b",", b";", b'"', b"\x00", b"-", b"9" * 30, b"null", b"[]", b"Total", b"Date"]


@st.composite
def damaged(draw, files):
    content = draw(st.sampled_from(files))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(content)))
        end = start + draw(st.sampled_from([0, 1, 2, 10, len(content)]))
        scrap = draw(st.sampled_from(SCRAPS) | st.binary(max_size=4) | st.text().map(str.encode))
        content = content[:start] + scrap + content[end:]
    return content


def assert_read_or_refused(content):
    reading = read(content, game="Carousel")
    assert bool(reading.found) != bool(reading.problem)
    for found in reading.found:
        assert len(set(found.record.players)) == len(found.places) >= 2


@settings(max_examples=600, derandomize=True, deadline=None)
@given(damaged(TEXT_FILES))
def test_damaged_text_is_read_or_refused(content):
    assert_read_or_refused(content)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(damaged(WORKBOOKS))
def test_damaged_workbooks_are_read_or_refused(content):
    assert_read_or_refused(content)
