"""One row's results, read by the roles of its columns."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from ..cells import words
from ..cells.lists import figures_in, keys_in, names_in, results_in
from ..cells.numbers import is_meant_as_number, number_in
from ..files.grid import Row, text_of
from ..names import checked_names, loose_key, unguarded
from ..results import Result
from ..understood import Column, Role, Unreadable
from .headings import Table
from .values import Values, bad_cell

_FIGURES = (Role.PLAYER, Role.SCORE, Role.TOTAL, Role.PLACE, Role.WINNER, Role.PLAYED)


class Seat(NamedTuple):
    """Where a row tells of one player: who it is, and the columns of their figures."""

    name: Column | str
    figures: list[Column]


def name_columns(table: Table) -> list[Column]:
    """Those that seat somebody. A winner does who is never among the other names of the row."""
    names = table.having(Role.NAME, Role.LIST) + [c for c in table.having(Role.PLACE) if c.names]
    for winner in [c for c in table.having(Role.WINNER) if c.kind == "text" and names]:
        sides = winner.names & {loose_key(column.heading) for column in names}
        pairs = [(row[winner.index], row[c.index]) for row in table.rows[:100] for c in names]
        if not sides and not any(
            n.startswith(k) for a, b in pairs for k in keys_in(a) for n in keys_in(b)
        ):
            names.append(winner)
    return sorted(names, key=lambda column: column.index)


def has_a_row_a_player(names: list[Column]) -> bool:
    return len(names) == 1 and names[0].role == Role.NAME


class Seats:
    def __init__(self, table: Table, values: Values) -> None:
        self.values, self.names = values, name_columns(table)
        self.cells = values.reading.settled.get("cells", "scores")
        figures = [c for c in table.having(*_FIGURES) if c not in self.names]
        # What speaks of the whole row or match: a winner's name, "155-40", the first player's "W".
        self.winners = [c for c in figures if c.role == Role.WINNER and c.kind == "text"]
        self.shared = [c for c in figures if c.kind == "figures" and c.role == Role.SCORE]
        figures = [c for c in figures if c not in self.winners + self.shared]
        self.seats = self._by_names(figures) if self.names else _by_headings(table, figures)
        self.scored = bool(table.having(Role.SCORE, Role.TOTAL))
        # In a sheet that runs from right to left, player 1 stands last.
        self._way = -1 if self.names[1:] and self.names[-1].key.endswith("1") else 1
        self._seat_at = {c.index: n for n, seat in enumerate(self.seats) for c in seat.figures}

    def _by_names(self, figures: list[Column]) -> list[Seat]:
        seats = [Seat(column, []) for column in self.names]
        owners = {loose_key(name.owner): seat for name, seat in zip(self.names, seats, strict=True)}
        for role in _FIGURES[1:]:
            columns = [column for column in figures if column.role == role]
            if has_a_row_a_player(self.names):
                seats[0].figures.extend(columns)
            elif len(columns) == len(seats) > 1:
                named = {loose_key(column.owner) for column in columns}
                by_owner = named == owners.keys() and len(named) == len(seats)
                for seat, column in zip(seats, columns, strict=True):
                    (owners[loose_key(column.owner)] if by_owner else seat).figures.append(column)
            elif role == Role.WINNER and len(columns) == 1:
                self.shared += columns
            elif columns:
                raise Unreadable(_("Each column of names needs one column of scores."), "ignore")
        return seats

    def results(self, row: Row) -> list[Result]:
        if not self.names:
            return self._under_headings(row)
        results: list[Result] = []
        for turn, seat in enumerate(self.seats, start=1):
            assert isinstance(seat.name, Column)
            column, text = seat.name, self.values.text(row, seat.name)
            if not text:
                for score in seat.figures:
                    if score.role == Role.SCORE and number_in(row[score.index]):
                        cause = _("The score “%(value)s” has no name beside it.")
                        raise bad_cell(row, score, cause)
            elif seat.figures:
                result = self._result(row, unguarded(text), seat.figures)
                results += [result] if result else []
            else:
                results += self._listed(row, column, text, turn)
            if text and results and seat.figures and column.role == Role.WINNER:
                results[-1] = results[-1]._replace(won=True)
        for column in self.shared if len(results) > 1 else []:
            results = self._with_shared(row, column, results[:: self._way])[:: self._way]
        checked_names([result.name for result in results], row.spot, self.values.reading.typed)
        return results

    def _listed(self, row: Row, column: Column, text: str, turn: int) -> list[Result]:
        whole = column.role == Role.NAME and len(self.names) == 1
        listed = results_in(text) if column.role == Role.LIST or len(self.names) == 1 else []
        if not whole and len({result.score is None for result in listed}) > 1:
            raise bad_cell(row, column, _("A score in “%(value)s” is not a number."))
        if whole or not listed:
            listed = list(map(Result, [unguarded(text)] if whole else names_in(text)))
        if column.role == Role.PLACE:
            alone = len(self.names) == 1
            return [
                result._replace(place=result.place or (number if alone else turn))
                for number, result in enumerate(listed, start=1)
            ]
        return [result._replace(won=column.role == Role.WINNER) for result in listed]

    def _under_headings(self, row: Row) -> list[Result]:
        at = self._seat_at
        filled = [index for index, cell in enumerate(row.cells) if cell != "" and index in at]
        # A row of words alone, such as "cancelled", is a remark and not a mistake.
        if not any(is_meant_as_number(row[i]) or words.mark_in(row[i]) is not None for i in filled):
            return []
        used = at.values() if self.cells == "winners" else [at[index] for index in filled]
        seats = [self.seats[number] for number in dict.fromkeys(used)]
        results = (self._result(row, str(name), figures) for name, figures in seats)
        return [result for result in results if result]

    def _result(self, row: Row, name: str, figures: list[Column]) -> Result | None:
        values = self.values
        score: float | None = None
        place: int | None = None
        won: bool | None = None
        for column in figures:
            role = column.role if column.role != Role.PLAYER else _HELD[self.cells]
            if role in (Role.WINNER, Role.PLAYED):
                cell = row[column.index]
                blank = values.is_empty(row, column) or words.is_absent(text_of(cell))
                mark = None if blank else values.won(row, column)
                if role == Role.WINNER:
                    won = bool(mark) if self.cells == "winners" else mark
                elif not mark:
                    return None
                else:
                    won = bool(won)
            elif values.is_absent(row, column):
                continue
            elif role == Role.PLACE:
                place = values.place(row, column)
            else:
                score = (score or 0) + values.score(row, column)
        # With nothing to their name, only somebody seated beside others has played.
        unscored = not self.names[1:] and (self.scored if self.names else won is None)
        if unscored and score is None and place is None and not won:
            return None
        return Result(name, score, place, bool(won))

    def _with_shared(self, row: Row, column: Column, results: list[Result]) -> list[Result]:
        text = self.values.text(row, column)
        if not text:
            return results
        if column.role == Role.SCORE:
            parts = figures_in(text)
            if len(parts) != len(results):
                raise bad_cell(row, column, _("“%(value)s” is not one score for each player."))
            scores = [self.values.score(row, column, part) for part in parts]
            return [r._replace(score=score) for r, score in zip(results, scores, strict=True)]
        if 2 in column.numbers:
            winners = {number_in(text)} if number_in(text) else {1, 2}
        elif words.plain(text) in words.TIE or number_in(text) == 0.5:
            winners = {1, 2}
        else:
            # It speaks of the first player, unless its heading names the second.
            second = bool(column.owner) and column.owner == self.names[:: self._way][-1].owner
            winners = {1 if self.values.won(row, column) != second else 2}
        return [result._replace(won=n in winners) for n, result in enumerate(results, start=1)]

    def with_winners(self, rows: list[Row], results: list[Result]) -> list[Result]:
        """The results with the players marked whom these rows name. The start of a name will do."""
        for column in self.winners if len(results) > 1 else []:
            keys = [loose_key(result.name) for result in results]
            winners = {key for row in rows for key in self._named(row, column, keys, results)}
            results = [r._replace(won=key in winners) for r, key in zip(results, keys, strict=True)]
        return results

    def _named(self, row: Row, column: Column, keys: list[str], results: list[Result]) -> list[str]:
        text = self.values.text(row, column)
        if loose_key(text) in keys:
            return [loose_key(text)]
        for side in self.names:
            if text and loose_key(text) == loose_key(side.heading):
                return [loose_key(text_of(row[side.index]))]
        tie = words.plain(text) in words.TIE and len(text) > 1
        if tie or words.plain(text) == "none":
            return keys if tie and results[0].score is None else []
        winners = []
        for key in map(loose_key, names_in(text)):
            fitting = [key] if key in keys else [other for other in keys if other.startswith(key)]
            if len(fitting) != 1:
                cause = _("The winner “%(value)s” is not one of this match's players.")
                raise bad_cell(row, column, cause, "ignore")
            winners += fitting
        return winners


_HELD = {"scores": Role.SCORE, "places": Role.PLACE, "wins": Role.WINNER, "winners": Role.WINNER}


def player_of(column: Column) -> str:
    """Whose column it is, where the headings are the names."""
    return column.heading if column.topic in words.ASIDES or not column.owner else column.owner


def _by_headings(table: Table, figures: list[Column]) -> list[Seat]:
    leading = [column for column in figures if column.role in _FIGURES[:3]] or figures
    seats: dict[str, Seat] = {}
    for column in leading:
        name = player_of(column)
        if not loose_key(name):
            row = next(row for row in table.rows if row[column.index] != "")
            cause = _("“%(value)s” stands in a column with no name above it.")
            raise bad_cell(row, column, cause, "players")
        if loose_key(name) in seats and leading is not figures:
            raise bad_cell(
                table.header, column, _("Two columns have the name “%(value)s”."), "players"
            )
        seats.setdefault(loose_key(name), Seat(name, []))
    if len(seats) < 2:
        message = _("Fewer than two players were found. Put each player's name above their scores.")
        raise Unreadable(message, "players")
    for column in figures:
        if seat := seats.get(loose_key(player_of(column))):
            seat.figures.append(column)
    return list(seats.values())
