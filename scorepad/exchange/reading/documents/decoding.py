"""JSON text to values, each with its place in the file."""

import json
import re
from typing import Any

from django.utils.translation import gettext as _

from games.web.text import digits

from .. import limits
from ..understood import Spot, Unreadable

_STRINGS = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?')
_SPACE = re.compile(r"\s*")
_MOST_BRACKETS = 2_000_000


def is_json(text: str) -> bool:
    return bool(re.match(r"\s*(```\w*\s*|//.*\s*)?(\{|\[\s*[\[{\]])", text))


def is_records(start: bytes) -> bool:
    return start[:1024].lstrip().startswith(b"{") and b'"carousel-rummy/1"' in start[:1024]


def json_values(text: str) -> list[tuple[Spot, Any]]:
    """One value, or several after one another, by the line that each starts on."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    _check_nesting(text)
    decoder = json.JSONDecoder()
    values: list[tuple[Spot, Any]] = []
    line, start, end = 1, 0, 0
    while (following := _after_space(text, end)) < len(text):
        line, start = line + text.count("\n", start, following), following
        try:
            value, end = decoder.raw_decode(text, start)
        except ValueError as error:
            raise _unreadable(error, text, line) from None
        values.append((Spot(line), value))
        limits.check_grid(len(values))
    if len(values) == 1 and isinstance(listed := values[0][1], list) and listed:
        limits.check_grid(len(listed))
        return [(Spot(number), value) for number, value in enumerate(listed, start=1)]
    return values


def _after_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _check_nesting(text: str) -> None:
    brackets = re.sub(r"[^\[\]{}]+", "", _STRINGS.sub("", text))
    if len(brackets) > 2 * _MOST_BRACKETS:
        raise Unreadable(_("The file holds too many entries. Split it into smaller files."))
    depth = 0
    for bracket in brackets:
        depth += 1 if bracket in "[{" else -1
        if depth > limits.MAX_NESTING:
            raise limits.too_deep()


def _unreadable(error: ValueError, text: str, line: int) -> Unreadable:
    if not isinstance(error, json.JSONDecodeError):
        message = _("Line %(line)s has a number that is far too long.")
        return Unreadable(message % {"line": digits(line)})
    if not text.rstrip().endswith(("}", "]", "`")) or error.pos >= len(text.rstrip()):
        return Unreadable(_("The file is cut off: its JSON does not end."))
    message = _("Line %(line)s is not readable JSON, near character %(column)s.")
    return Unreadable(message % {"line": digits(error.lineno), "column": digits(error.colno)})
