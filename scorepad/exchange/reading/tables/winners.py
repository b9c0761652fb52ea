"""A column that names the winner."""

import re

from django.utils.translation import gettext as _

from ..cells import words
from ..files.grid import Row, text_of
from ..names import loose_key, unguarded
from ..results import Result
from ..understood import Column
from .values import bad_cell

_BETWEEN_NAMES = re.compile(r"\s*[,;&/+،]\s*|\s+(?:and|und|et|y|و|vs?\.?)\s+")


def names_in(row: Row, column: Column) -> list[str]:
    text = text_of(row[column.index])
    if words.is_dash(text) or words.plain(text) in words.TIE:
        return []
    return [unguarded(name) for name in _BETWEEN_NAMES.split(text) if name]


def mark_winners(row: Row, column: Column, results: list[Result]) -> list[Result]:
    """The results with the named players marked. The start of a name will do."""
    keys = [loose_key(result.name) for result in results]
    whole = text_of(row[column.index])
    winners = set()
    for name in [whole] if loose_key(whole) in keys else names_in(row, column):
        key = loose_key(name)
        fitting = [key] if key in keys else [other for other in keys if other.startswith(key)]
        if len(fitting) != 1:
            cause = _("The winner “%(value)s” is not one of this match's players.")
            raise bad_cell(row, column, cause, "ignore")
        winners.add(fitting[0])
    return [result._replace(won=loose_key(result.name) in winners) for result in results]


def lowest_always_wins(matches: list[list[Result]]) -> bool:
    """Whether the marked winners show that this club plays for the lowest score."""
    verdicts = []
    for results in matches:
        scores = [result.score for result in results if result.score is not None]
        if len(set(scores)) > 1:
            marked = [result for result in results if result.won or result.place == 1]
            verdicts += [result.score == min(scores) for result in marked]
    return len(verdicts) > 1 and all(verdicts)
