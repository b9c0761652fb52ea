"""Tell what kind of file some bytes are, whatever its name, and read it."""

from django.utils.translation import gettext as _

from games.web.text import digits

from . import limits
from .documents.bgstats import is_bgstats, read_bgstats
from .documents.decoding import is_json, is_records, json_values
from .documents.records import read_records
from .files.delimited import split_cells
from .files.text import decode
from .files.workbook import is_workbook, read_workbook
from .names import exact_key, unify_spellings
from .tables.sheets import read_sheets
from .understood import Choices, Reading, Unreadable, refusal_at


def read_file(content: bytes, choices: Choices) -> Reading:
    """What the file holds. If it cannot be imported, `problem` says why and nothing is found."""
    reading = Reading()
    try:
        _read(content, choices, reading)
        _check_found(reading)
        if reading.typed:
            unify_spellings(reading)
    except Unreadable as problem:
        reading.problem = problem.with_traceback(None)
        reading.found.clear()
    reading.left_out.sort()
    return reading


def check_size(start: bytes, size: int) -> None:
    """Records hold every move of online matches, so their limit is that of an unpacked file."""
    limits.check_bytes(size, limits.MAX_UNPACKED_BYTES if is_records(start) else limits.MAX_BYTES)


def _read(content: bytes, choices: Choices, reading: Reading) -> None:
    check_size(content, len(content))
    if is_workbook(content):
        reading.kind = "workbook"
        read_sheets(read_workbook(content), choices, reading)
        return
    text = decode(content, choices.encoding, reading)
    if not is_json(text):
        reading.kind = "text"
        read_sheets([split_cells(text)], choices, reading)
        return
    values = json_values(text)
    if is_bgstats(values[0][1]):
        reading.kind = "bgstats"
        read_bgstats(values[0][1], choices, reading)
    else:
        reading.kind, reading.typed = "records", False
        read_records(values, choices, reading)


def _check_found(reading: Reading) -> None:
    if not reading.found:
        last = [str(refusal_at(row.spot, row.reason)) for row in reading.left_out[-1:]]
        raise Unreadable(" ".join([_("No matches were found in the file."), *last]))
    names = {exact_key(name) for found in reading.found for name in found.record.players}
    if len(names) > limits.MAX_PLAYERS:
        message = _("The file names more than %(most)s players.")
        raise Unreadable(message % {"most": digits(f"{limits.MAX_PLAYERS:,}")})
    if any(found.record.date is None for found in reading.found):
        reading.warn(_("Matches with no date in the file are all put on one day."))
