"""Files of JSON values: one a line, one after another in any layout, or all in one list."""

import json
import re
from collections.abc import Iterator

from .errors import BadRecord, gettext_noop

_START = re.compile(r"\S")
_END = re.compile(r"[^\S\n]*(\n|\{|\Z)")


def read_objects(content: bytes) -> Iterator[object]:
    """Each decoded value, or a `BadRecord` in its place, so that one bad line stops no other."""
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        yield BadRecord(gettext_noop("Line %(line)s is not UTF-8 text."), line=line)
        return
    if not text.strip():
        yield BadRecord(gettext_noop("The file is empty."))
    yield from (value for _, value in numbered_values(text))


def numbered_values(text: str) -> Iterator[tuple[int, object]]:
    """As `read_objects`, each with the line that it starts on, or with its place in the list."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    decoder = json.JSONDecoder(parse_float=_number)
    line, start, end = 1, 0, 0
    while following := _START.search(text, end):
        is_first = end == 0
        line, start = line + text.count("\n", start, following.start()), following.start()
        try:
            value, end = decoder.raw_decode(text, start)
            if not _END.match(text, end):
                raise json.JSONDecodeError("Extra data", text, end)
        except (ValueError, RecursionError) as error:
            yield from _after_a_fault(error, text, line)
            return
        if isinstance(value, list) and value and is_first and not _START.search(text, end):
            yield from enumerate(value, start=1)
        else:
            yield line, value


def _after_a_fault(error: Exception, text: str, line: int) -> Iterator[tuple[int, object]]:
    """Values that have a line each can be read on. One that is spread over lines ends the file."""
    # Not `splitlines`, which also splits on characters that a name may hold.
    rows = {number: row for number, row in enumerate(text.split("\n"), start=1) if row.strip()}
    if _one_a_line(*rows.values()) and line < max(rows):
        yield from (
            (number, _decode(row, number)) for number, row in rows.items() if number >= line
        )
    elif not isinstance(error, json.JSONDecodeError):
        yield line, _fault(error, line)
    elif error.pos >= len(text.rstrip()) or (error.lineno == max(rows) and _is_open(rows[line])):
        yield line, BadRecord(gettext_noop("The file is cut off: its JSON does not end."))
    else:
        yield line, _fault(error, error.lineno)


def _is_open(row: str) -> bool:
    return row.count("{") + row.count("[") > row.count("}") + row.count("]")


def _one_a_line(first: str, *others: str) -> bool:
    if not others or first.strip() == "[":
        return False
    is_begun = first.startswith(("{", "[")) and isinstance(_decode(first, 1), BadRecord)
    return not is_begun or any(row.startswith("{") and row.strip() != "{" for row in others)


def _decode(row: str, line: int) -> object:
    try:
        return json.loads(row, parse_float=_number)
    except (ValueError, RecursionError) as error:
        return _fault(error, line)


def _fault(error: Exception, line: int) -> BadRecord:
    if isinstance(error, json.JSONDecodeError):
        message = gettext_noop("Line %(line)s is not readable JSON, near character %(column)s.")
        return BadRecord(message, line=line, column=error.colno)
    message = gettext_noop("Line %(line)s is nested too deeply or has a number too long.")
    return BadRecord(message, line=line)


def _number(text: str) -> float:
    """Spreadsheets and data tools write 36 as 36.0."""
    number = float(text)
    return int(number) if number.is_integer() else number
