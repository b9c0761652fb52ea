"""Finding the tables in a sheet: which way they run, and which row holds their headings."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from ..cells import words
from ..cells.dates import could_be_date, looks_like_date
from ..cells.numbers import is_number, number_in
from ..files.grid import Cell, Row, Sheet, text_of
from ..understood import Choices, Column, Reading, Role, Spot, Unreadable

_ROWS_SEARCHED = 40


@dataclass
class Table:
    header: Row
    rows: list[Row]
    columns: list[Column] = field(default_factory=list)
    # The rows of other games, whose dates still hold for the rows below.
    passed_over: list[Row] = field(default_factory=list)

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def first(self, role: Role) -> Column | None:
        return next(iter(self.having(role)), None)

    def free(self, *kinds: str) -> list[Column]:
        """The columns of these kinds that nothing has been said of yet."""
        unused = self.having(Role.IGNORED)
        return [c for c in unused if c.kind in kinds and not (c.chosen or c.reason)]


def is_text(cell: Cell) -> bool:
    return not (is_number(cell) or words.is_dash(str(cell)) or looks_like_date(cell))


def no_headings() -> Unreadable:
    message = _("No row of headings was found. Put each player's name above their scores.")
    return Unreadable(message, "header_row")


def find_tables(sheet: Sheet, named: bool, choices: Choices, reading: Reading) -> list[Table]:
    names_run = choices.names_run or ("down" if _runs_down(sheet.rows()) else "across")
    reading.settled["names_run"] = names_run
    rows = (sheet.turned() if names_run == "down" else sheet).rows(named)
    start = _header_index(rows, choices.header_row)
    if start is None:
        return [Table(Row(Spot(0), []), rows)]
    reading.settled["header_row"] = str(rows[start].spot.row)
    for row in rows[:start]:
        reading.leave_out(row.spot, _("It stands above the headings."), row.text)
    tables = [Table(rows[start], [])]
    dated = date_headings(rows[start])
    for row in rows[start + 1 :]:
        table = tables[-1]
        if row.cells == table.header.cells:
            reading.leave_out(row.spot, _("It repeats the headings."), row.text)
        elif not table.rows and _is_second_header(row):
            table.header = _joined(table.header, row)
        elif dated and _is_date_heading(row[dated[0]]) and len(row.filled) > 2:
            tables.append(Table(row, []))
        else:
            table.rows.append(row)
    return tables


def date_headings(header: Row) -> list[int]:
    return [index for index, cell in enumerate(header.cells) if _is_date_heading(cell)]


def _is_date_heading(cell: Cell) -> bool:
    return isinstance(cell, str) and cell[:1].isalpha() and words.topic_of(cell) == "date"


def _header_index(rows: list[Row], chosen: int | None) -> int | None:
    if not rows:
        raise Unreadable(_("The file is empty."))
    if chosen:
        scores = [float(row.spot.row == chosen) for row in rows]
    else:
        scores = [_header_score(rows, index) for index in range(min(len(rows), _ROWS_SEARCHED))]
    if max(scores) <= 0:
        if chosen:
            raise no_headings()
        return None
    best = scores.index(max(scores))
    # Headings may come again further down, with more players.
    dated = date_headings(rows[best])
    for index in range(best if dated and not chosen else 0):
        if _is_date_heading(rows[index][dated[0]]) and could_be_date(rows[index + 1][dated[0]]):
            return index
    return best


def _header_score(rows: list[Row], index: int) -> float:
    """Headings are different words, over columns that are in use, with no scores among them."""
    row, below = rows[index], rows[index + 1 : index + 20]
    texts = {place: text_of(cell) for place, cell in enumerate(row.cells) if is_text(cell)}
    if len(set(texts.values())) < 2:
        return 0
    used = {text for place, text in texts.items() if any(other[place] != "" for other in below)}
    telling = len(set(map(words.topic_of, texts.values())) & {"date", "name", "winner"})
    names = sum(not words.topic_of(text) for text in used)
    # A word that comes again beneath, among figures, is no heading either.
    figured = [other for other in below if not all(map(is_text, other.filled))]
    values = sum(
        not is_text(cell) or any(other[place] == cell for other in figured)
        for place, cell in enumerate(row.cells)
        if not words.is_dash(text_of(cell))
    )
    return len(used) + names / 10 + telling - 2 * values + 0.01


def _is_second_header(row: Row) -> bool:
    """A row such as "Score, Place, Score, Place" under names that span two columns each."""
    topics = [words.topic_of(text_of(cell)) for cell in row.filled]
    return all(topics) and topics.count("score") > 1


def _joined(header: Row, second: Row) -> Row:
    cells: list[Cell] = []
    name = ""
    for index in range(max(len(header.cells), len(second.cells))):
        name, word = text_of(header[index]) or name, text_of(second[index])
        shared = word and second.cells.count(word) > 1
        cells.append(f"{name} {word}" if shared else word or header[index])
    return Row(header.spot, cells)


def _runs_down(rows: list[Row]) -> bool:
    """Whether the players are down the side, with a date or a match number over each column."""
    side = min((row.cells.index(row.filled[0]) for row in rows[:_ROWS_SEARCHED]), default=0)
    for index, row in enumerate(rows[:10]):
        across = [cell for cell in row.cells[side + 1 :] if cell != ""]
        labels = [other[side] for other in rows[index + 1 :][:20] if other[side] != ""]
        if len(across) < 2 or len(labels) < 2 or not all(map(is_text, labels)):
            continue
        summaries = sum(words.is_summary(text_of(cell)) for cell in across)
        if sum(map(looks_like_date, across)) > max(1, (len(across) - summaries) / 2):
            return True
        corner = text_of(row[side])
        if words.topic_of(corner) and all(map(could_be_date, across)):
            return True
        if (not corner or words.topic_of(corner)) and _counts_matches(across):
            return True
    return False


def _counts_matches(cells: list[Cell]) -> bool:
    """True of "1, 2, 3" and of "Game 1, Game 2", perhaps with a total at the end."""
    labels = [text_of(cell) for cell in cells if not words.is_summary(text_of(cell))]
    numbers = [
        number_in(
            words.plain(label).split()[-1] if words.topic_of(label) in words.COUNTED else label
        )
        for label in labels
    ]
    return len(labels) > 1 and numbers == list(range(1, len(labels) + 1))
