"""What runs in a workbook's own process. It imports no Django, so that it starts quickly."""

import datetime
import io
import math
import os
import sys
from typing import Any

import python_calamine as calamine

from .faults import faults_in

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
        by_name = {name: cells for name, cells, _hidden in sheets}
        for name, row, column, text in faults_in(content):
            if name in by_name and row <= most[0] and column < most[1]:
                _put_fault(by_name[name], row, column, text)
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


def _put_fault(cells: Cells, row: int, column: int, text: str) -> None:
    """Calamine gives a faulty cell as an empty one, which would mean "did not play"."""
    cells += [[] for _ in range(row + 1 - len(cells))]
    cells[row] += [""] * (column + 1 - len(cells[row]))
    cells[row][column] = text
