"""A workbook's cells that hold an error such as #REF!, or a formula with no saved value."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree import ElementTree

# Each cell's sheet, row, column and text.
Faults = Iterator[tuple[str, int, int, str]]

_IN_XLSX = re.compile(
    rb' t="e"|<(\w+:)?c\b(?![^>]*t="str")[^>]*><(\w+:)?f\b[^<]*(</[\w:]+>)?+(?!<(\w+:)?v>[^<])'
)
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def faults_in(content: bytes) -> Faults:
    if not content.startswith(b"PK"):
        return _in_xls(content)
    archive = zipfile.ZipFile(io.BytesIO(content))
    if "content.xml" in archive.namelist():
        return _in_ods(archive.read("content.xml"))
    # The library that can tell is slow, and most workbooks need not be shown to it.
    parts = [name for name in archive.namelist() if re.match(r"xl/worksheets/.*xml$", name)]
    faulty = any(_IN_XLSX.search(archive.read(name)) for name in parts)
    return _in_xlsx(content) if faulty else iter(())


def _in_xls(content: bytes) -> Faults:
    import xlrd

    for sheet in xlrd.open_workbook(file_contents=content, logfile=io.StringIO(), ragged_rows=True):
        for row, cells in enumerate(sheet.get_rows()):
            for column, cell in enumerate(cells):
                if cell.ctype == xlrd.biffh.XL_CELL_ERROR:
                    yield sheet.name, row, column, xlrd.biffh.error_text_from_code[cell.value]


def _in_xlsx(content: bytes) -> Faults:
    import openpyxl

    typed, saved = (
        openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=values)
        for values in (False, True)
    )
    for formulas, values in zip(typed.worksheets, saved.worksheets, strict=True):
        for sheet in (formulas, values):
            sheet.reset_dimensions()
        for row, pair in enumerate(zip(formulas.rows, values.rows, strict=True)):
            for column, (formula, value) in enumerate(zip(*pair, strict=True)):
                if value.data_type == "e":
                    yield values.title, row, column, str(value.value)
                elif formula.data_type == "f" and value.value is None and value.data_type == "n":
                    yield values.title, row, column, str(formula.value)


def _in_ods(xml: bytes) -> Faults:
    for sheet in ElementTree.fromstring(xml).iter(f"{_TABLE}table"):
        row = 0
        for cells in sheet.iter(f"{_TABLE}table-row"):
            column = 0
            for cell in cells:
                text = "".join(line.text or "" for line in cell.iterfind("{*}p"))
                if not len(cell) and not any(name.endswith("value") for name in cell.attrib):
                    text = cell.get(f"{_TABLE}formula", "").removeprefix("of:")
                if text.startswith(("#", "Err:", "=")):
                    yield sheet.get(f"{_TABLE}name", ""), row, column, text
                column += int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            row += int(cells.get(f"{_TABLE}number-rows-repeated", 1))
