"""A sheet of cells, whichever kind of file it came from."""

from dataclasses import dataclass, replace
from itertools import zip_longest

from games.engine.record_json import plain_number

from ..understood import Spot, shorten

# A workbook's numbers stay numbers. Its dates become ISO text, which has one meaning.
Cell = str | float


@dataclass(frozen=True, slots=True)
class Row:
    spot: Spot
    cells: list[Cell]

    def __getitem__(self, index: int) -> Cell:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell != ""]

    @property
    def text(self) -> str:
        return shorten(" · ".join(map(text_of, self.filled[:12])))


@dataclass(frozen=True)
class Sheet:
    name: str
    cells: list[list[Cell]]
    hidden: bool = False
    sideways: bool = False
    # The last line stops short of the others, as in a download that broke off.
    cut_short: bool = False

    def rows(self, named: bool = False) -> list[Row]:
        """The rows that hold anything. Where a file has several sheets, spots are `named`."""
        name = self.name if named else ""
        return [
            Row(Spot(number, name, self.sideways), cells)
            for number, cells in enumerate(self.cells, start=1)
            if cells
        ]

    def turned(self) -> "Sheet":
        cells = [trimmed(list(column)) for column in zip_longest(*self.cells, fillvalue="")]
        return replace(self, cells=cells, sideways=True, cut_short=False)


def trimmed(cells: list[Cell]) -> list[Cell]:
    while cells and cells[-1] == "":
        cells.pop()
    return cells


def text_of(cell: Cell) -> str:
    return cell if isinstance(cell, str) else str(plain_number(cell))
