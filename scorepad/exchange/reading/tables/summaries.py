"""Rows that are not matches: totals and averages, and a match told for the second time."""

from collections import Counter, defaultdict

from django.utils.translation import gettext as _

from ..cells import words
from ..cells.dates import could_be_date, looks_like_date
from ..cells.numbers import is_number, number_in
from ..files.grid import Cell, Row
from ..understood import Choices, Reading, Role
from .headings import Table, date_headings, is_text
from .matches import Match


def drop_labelled(table: Table, choices: Choices, reading: Reading) -> None:
    """Before columns are judged, take out the "Total" rows, which would mislead."""
    dates = date_headings(table.header)
    kept = []
    for row in table.rows:
        if _is_labelled(row, dates) and row.spot.key not in choices.keep:
            _leave_out(row, reading)
        else:
            kept.append(row)
    table.rows = kept


def drop_unlabelled(table: Table, choices: Choices, reading: Reading) -> None:
    """Take out rows with no date that add up the rows above: all, or those since the last sum."""
    date = table.first(Role.DATE)
    indexes = [column.index for column in table.having(Role.PLAYER)]
    whole: dict[int, float] = defaultdict(float)
    part: dict[int, float] = defaultdict(float)
    kept: list[Row] = []
    since = 0
    for row in table.rows:
        scores = _scores(row, indexes)
        undated = not (date and could_be_date(row[date.index]))
        # Where dates are often left out, small numbers can add up by chance.
        telling = len(scores) > 1 and max(map(abs, scores.values())) > 1
        if undated and len(scores) > 1 and not any(scores.values()):
            if row.spot.key not in choices.keep and max(whole.values(), default=0) > 50:
                reading.leave_out(row.spot, _("It holds no scores."), row.text, can_keep=True)
                continue
        elif undated and telling and len(kept) > 1 and row.spot.key not in choices.keep:
            of_part = since > 1 and _is_sum(scores, part)
            if of_part or _is_sum(scores, whole):
                _leave_out(row, reading)
                part.clear()
                since = 0
                continue
        for index, score in scores.items():
            whole[index] += score
            part[index] += score
        since += bool(scores)
        kept.append(row)
    table.rows = kept


def without_mirrored(matches: list[Match], choices: Choices, reading: Reading) -> list[Match]:
    """Under "Player, Opponent", every match may have one row from each side."""
    # A few wins and losses mirror each other by chance.
    telling = matches[7:] or any(result.score for match in matches for result in match.results)
    if not telling or any(match.rows[1:] or len(match.results) != 2 for match in matches):
        return matches
    kept, awaited = [], Counter[object]()
    repeats: list[Row] = []
    for match in matches:
        if awaited[side := (match.date, match.number, *match.results)]:
            awaited[side] -= 1
            repeats.append(match.rows[0])
        else:
            awaited[match.date, match.number, *match.results[::-1]] += 1
        if match.rows[0] not in repeats[-1:] or match.rows[0].spot.key in choices.keep:
            kept.append(match)
    if awaited.total() > len(repeats) / 4:
        return matches
    for row in (row for row in repeats if row.spot.key not in choices.keep):
        reason = _("It repeats a match from the other player’s side.")
        reading.leave_out(row.spot, reason, row.text, can_keep=True)
    return kept


def _is_labelled(row: Row, dates: list[int]) -> bool:
    """A label stands where the date would, or before the figures. After them, it is a note."""
    if any(_is_label(row[index]) for index in dates):
        return True
    filled = row.filled
    for place, cell in enumerate(filled[:3]):
        if _is_label(cell) and any(map(is_number, filled[place + 1 :])):
            return words.topic_of(str(cell)) == "total" or not any(map(looks_like_date, filled))
    return False


def _is_label(cell: Cell) -> bool:
    return is_text(cell) and words.is_summary(str(cell))


def _scores(row: Row, indexes: list[int]) -> dict[int, float]:
    filled = [index for index in indexes if row[index] != ""]
    return {index: score for index in filled if (score := number_in(row[index])) is not None}


def _is_sum(scores: dict[int, float], sums: dict[int, float]) -> bool:
    return all(abs(scores.get(index, 0) - sums[index]) < 0.01 for index in {*scores, *sums})


def _leave_out(row: Row, reading: Reading) -> None:
    reading.leave_out(row.spot, _("It is a total, not a match."), row.text, can_keep=True)
