"""Numbers as people write them: any digits, either decimal mark, and marks between thousands."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from django.utils.translation import gettext as _

from games.engine.scoring import places_by
from games.web.text import ascii_digits, tidy

from ..understood import Ambiguous, Reading

_SIGNS = str.maketrans({"–": "-", "‐": "-", "’": "'", "٬": "'", "،": ",", " ": "'"})
_UNIT = re.compile(r"(?<=\d) ?(pts?|points?|امتیاز)\.?$", re.IGNORECASE)
_MARKS = {"point": (r"[.٫]", "[,']"), "comma": (r"[,٫]", "[.']")}
_PATTERNS = {
    name: re.compile(
        rf"([+-]?)(\d*|[1-9]\d{{0,2}}(?:{between}\d{{3}})+)(?:{mark}(\d+))?(e[+-]?\d{{1,2}})?",
        re.ASCII | re.IGNORECASE,
    )
    for name, (mark, between) in _MARKS.items()
}
# A score with a slip in it, such as 3O1 or 12?.
_NEAR_NUMBER = re.compile(r"[-+~]?\d[^\s:/]{0,5}|\S\d{1,4}")
# A spreadsheet's error in any language, or a formula that stands in place of its value.
_FAULT = re.compile(r"#\S+[!?]|#[A-Z/]{2,}|###+|Err:\d+|=(?!\d+\D{0,2}$).+")
_ORDINAL = re.compile(r"=?(\d{1,3}) ?(?:st|nd|rd|th|e|er|[oa°.=])?", re.ASCII | re.IGNORECASE)
_LONGEST = 40


def ascii_text(text: str) -> str:
    return ascii_digits(unicodedata.normalize("NFKC", tidy(text)))


@lru_cache(maxsize=8192)
def _number(text: str, decimal: str) -> float | None:
    written = _UNIT.sub("", ascii_text(text).removeprefix("'"))
    # Accounts put a minus after the number, or brackets round it; so does right-to-left typing.
    written = re.sub(r"^\((.+)\)$|^(.+)-$", r"-\1\2", written)
    written = re.sub(r"^([+-])'", r"\1", written.translate(_SIGNS))
    found = _PATTERNS[decimal].fullmatch(written)
    if not found or not (found[2] or found[3]):
        return None
    sign, whole, fraction, exponent = found.groups("")
    return float(f"{sign}{re.sub('[^0-9]', '', whole)}.{fraction or 0}{exponent}") + 0.0


def number_in(cell: str | float, decimal: str = "") -> float | None:
    """With no `decimal` mark given, whichever reading works."""
    if not isinstance(cell, str):
        return cell
    if not cell or len(cell) > _LONGEST:
        return None
    if decimal:
        return _number(cell, decimal)
    number = _number(cell, "point")
    return _number(cell, "comma") if number is None else number


def is_number(cell: str | float) -> bool:
    return number_in(cell) is not None


def is_meant_as_number(cell: str | float) -> bool:
    return is_number(cell) or is_fault(cell) or bool(_NEAR_NUMBER.fullmatch(str(cell)))


def is_fault(cell: str | float) -> bool:
    return isinstance(cell, str) and bool(_FAULT.fullmatch(cell))


def place_in(cell: str | float) -> int | None:
    number = number_in(cell)
    if number is None and (found := _ORDINAL.fullmatch(ascii_text(str(cell)[:_LONGEST]))):
        number = float(found[1])
    return int(number) if number and number.is_integer() and 0 < number < 1000 else None


def are_places(matches: Iterable[Iterable[str | float]]) -> bool:
    """Whether the cells of each count 1, 2, 3, or 1, 1, 3."""
    orders = (tuple(place_in(cell) or 0 for cell in cells if cell != "") for cells in matches)
    return all(
        0 not in order and order == places_by([-place for place in order]) for order in orders
    )


def decimal_mark(cells: Iterable[str | float], chosen: str, reading: Reading) -> str:
    """The mark that settles what 1,250 or 1.250 means, going by the file's other numbers."""
    doubtful, whole, proven = [], [], set()
    for text in {cell for cell in cells if isinstance(cell, str)}:
        point, comma = number_in(text, "point"), number_in(text, "comma")
        if point is None or comma is None:
            proven |= {mark for mark in _MARKS if number_in(text, mark) is not None}
        elif point == comma:
            whole.append(abs(point))
        else:
            doubtful.append(text)
    if not doubtful:
        return ""
    example = min(doubtful)
    point, comma = _number(example, "point") or 0, _number(example, "comma") or 0
    if chosen or len(proven) == 1:
        mark = chosen or proven.pop()
    elif not proven and _marks_thousands(doubtful, max(whole, default=0)):
        mark = "point" if abs(point) > abs(comma) else "comma"
        message = _("“%(value)s” was read as %(number)s.")
        reading.warn(message % {"value": example, "number": f"{_number(example, mark):.0f}"})
    else:
        question = _("Which number is “%(value)s”?") % {"value": example}
        raise Ambiguous(question, "decimal", {"point": f"{point:g}", "comma": f"{comma:g}"})
    reading.settled["decimal"] = mark
    return mark


def _marks_thousands(doubtful: list[str], highest_whole: float) -> bool:
    """Among whole scores, none past 999, 1.250 is a high one. 112.125 is too high to be sure."""
    with_points = [abs(_number(text, "comma") or 0) for text in doubtful if "." in text]
    return 10 <= highest_whole < 1000 and max(with_points, default=0) <= 20 * highest_whole
