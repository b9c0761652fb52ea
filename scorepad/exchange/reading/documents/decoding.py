"""JSON text to values, each with its place in the file."""

import re
from typing import Any

from django.utils.translation import gettext as _

from games.engine.errors import BadRecord
from games.engine.json_lines import numbered_values
from games.web.refusals import explain

from .. import limits
from ..understood import Spot, Unreadable

_STRINGS = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?')
_MOST_BRACKETS = 2_000_000


def is_json(text: str) -> bool:
    return bool(re.match(r"\s*(```\w*\s*|//.*\s*)?(\{|\[\s*[\[{\]])", text))


def is_records(start: bytes) -> bool:
    return start[:1024].lstrip().startswith(b"{") and b'"carousel-rummy/1"' in start[:1024]


def json_values(text: str) -> list[tuple[Spot, Any]]:
    """An import takes a file whole or not at all, so the first bad line refuses it."""
    _check_nesting(text)
    values: list[tuple[Spot, Any]] = []
    for number, value in numbered_values(text):
        if isinstance(value, BadRecord):
            raise Unreadable(explain(value))
        values.append((Spot(number), value))
        limits.check_grid(len(values))
    return values


def _check_nesting(text: str) -> None:
    brackets = re.sub(r"[^\[\]{}]+", "", _STRINGS.sub("", text))
    if len(brackets) > 2 * _MOST_BRACKETS:
        raise Unreadable(_("The file holds too many entries. Split it into smaller files."))
    depth = 0
    for bracket in brackets:
        depth += 1 if bracket in "[{" else -1
        if depth > limits.MAX_NESTING:
            raise limits.too_deep()
