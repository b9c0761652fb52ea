"""What runs in a workbook's own process. It imports no Django, so that it starts quickly."""

import datetime
import io
import math
import os
import sys
import zipfile
from typing import Any

import python_calamine as calamine

Cells = list[list[str | float]]


class Damaged(Exception):
    pass


class Locked(Exception):
    pass


class TooLarge(Exception):
    """With the rows, columns and cells counted so far."""


def read_cells(content: bytes, most: tuple[int, int, int]) -> list[tuple[str, Cells, bool]]:
    """Each sheet's name, its cells, and whether it is hidden."""
    # The library prints its own panics, which the caller puts into plain words.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    try:
        sheets = _sheets(content, most)
        if _has_error_cells(content):
            _put_errors_back(content, {name: cells for name, cells, _hidden in sheets})
    except (TooLarge, MemoryError):
        raise
    except calamine.PasswordError:
        raise Locked from None
    except BaseException:  # A panic in Rust is no `Exception`.
        raise Damaged from None
    return sheets


def _sheets(content: bytes, most: tuple[int, int, int]) -> list[tuple[str, Cells, bool]]:
    workbook = calamine.load_workbook(io.BytesIO(content))
    sheets = []
    rows = count = 0
    for about in workbook.sheets_metadata:
        if about.typ != calamine.SheetTypeEnum.WorkSheet:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        cells: Cells = []
        for values in sheet.iter_rows() if sheet.start else ():
            row = _row(values, indent=sheet.start[1] if sheet.start else 0)
            cells.append(row)
            rows, count = rows + bool(row), count + len(row)
            if rows > most[0] or len(row) > most[1] or count > most[2]:
                raise TooLarge(rows - 1 if rows <= most[0] else rows, len(row), count)
        sheets.append((about.name, cells, about.visible != calamine.SheetVisibleEnum.Visible))
    return sheets


def _row(values: list[Any], indent: int) -> list[str | float]:
    row = [_cell(value) for value in values]
    while row and row[-1] == "":
        row.pop()
    return [*[""] * indent, *row] if row else []


def _cell(value: object) -> str | float:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float) and math.isfinite(value):
        return float(value)
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return str(value).strip()


def _has_error_cells(content: bytes) -> bool:
    if not content.startswith(b"PK"):
        return False
    archive = zipfile.ZipFile(io.BytesIO(content))
    parts = [name for name in archive.namelist() if name.startswith("xl/worksheets/")]
    return any(b' t="e"' in archive.read(name) for name in parts)


def _put_errors_back(content: bytes, sheets: dict[str, Cells]) -> None:
    """Calamine gives #REF! and its like as empty cells, which would mean "did not play"."""
    import openpyxl

    workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    for name, cells in sheets.items():
        for row, values in zip(cells, workbook[name].iter_rows(), strict=False):
            for index, cell in enumerate(values):
                if cell.data_type == "e":
                    row += [""] * (index + 1 - len(row))
                    row[index] = str(cell.value)
