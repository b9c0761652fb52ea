"""Workbooks to cells. They are opened in a process of their own, which a bad one may end."""

from contextlib import closing

from django.utils.translation import gettext as _

from games.bots.worker import Worker, WorkerLost
from games.web.text import tidy

from .. import limits
from ..understood import Unreadable
from . import workbook_cells
from .archive import LEAGUE_PART, ZIP_START, damaged, open_zip
from .grid import Sheet
from .text import wrong_kind

_XLS_START = b"\xd0\xcf\x11\xe0"
_SECONDS, _MEGABYTES = 60, 768


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP_START, _XLS_START))


def read_workbook(content: bytes) -> list[Sheet]:
    if content.startswith(ZIP_START):
        _check_parts(open_zip(content).namelist())
    most = (limits.MAX_ROWS + 1, limits.MAX_COLUMNS, limits.MAX_CELLS)
    try:
        with closing(Worker(niceness=5, megabytes=_MEGABYTES)) as worker:
            sheets = worker.run(workbook_cells.read_cells, (content, most), _SECONDS)
    except workbook_cells.TooLarge as error:
        limits.check_grid(*error.args)
        raise
    except workbook_cells.Locked:
        raise Unreadable(_("The workbook has a password. Save a copy without one.")) from None
    except workbook_cells.Damaged:
        raise damaged() from None
    except WorkerLost:
        message = _("The workbook is damaged, or too large to open. Save its scores as CSV.")
        raise Unreadable(message) from None
    return [Sheet(tidy(name)[:100], cells, hidden) for name, cells, hidden in sheets]


def _check_parts(names: list[str]) -> None:
    if LEAGUE_PART in names:
        raise Unreadable(_("This file is a whole league. Restore it from the list of leagues."))
    if not any(name.startswith("xl/") or name == "content.xml" for name in names):
        raise wrong_kind()
