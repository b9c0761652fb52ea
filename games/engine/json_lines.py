"""Files that hold one JSON object, laid out freely, or one object a line."""

import json
from collections.abc import Iterator

from .errors import BadRecord, gettext_noop


def read_objects(content: bytes) -> Iterator[object]:
    """Each decoded value, or a `BadRecord` in its place, so that one bad line stops no other."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        yield BadRecord(gettext_noop("Line %(line)s is not UTF-8 text."), line=line)
        return
    # Not `splitlines`, which also splits on characters that a name may hold.
    rows = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    lines = [(number, line) for number, line in enumerate(rows, start=1) if line.strip()]
    if not lines:
        yield BadRecord(gettext_noop("The file is empty."))
        return
    whole = _decode(text, first_line=1)
    if isinstance(whole, list) and whole and all(isinstance(item, dict) for item in whole):
        yield from whole
    elif isinstance(whole, BadRecord) and _one_a_line([line for _, line in lines]):
        yield from (_decode(line, number) for number, line in lines)
    else:
        yield whole


def _one_a_line(lines: list[str]) -> bool:
    """Tell many records from a single damaged one that is spread over several lines."""
    starts = [line.startswith("{") for line in lines]
    return any(starts[1:]) or not starts[0] or isinstance(_decode(lines[0], 1), dict)


def _decode(text: str, first_line: int) -> object:
    try:
        return json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        message = gettext_noop("Line %(line)s is not readable JSON, near character %(column)s.")
        return BadRecord(message, line=first_line + error.lineno - 1, column=error.colno)
    except (RecursionError, ValueError):
        message = gettext_noop("Line %(line)s is nested too deeply or has a number too long.")
        return BadRecord(message, line=first_line)


def _number(text: str) -> float:
    """Spreadsheets and data tools write 36 as 36.0."""
    number = float(text)
    return int(number) if number.is_integer() else number
