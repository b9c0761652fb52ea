"""The most that is read. Each is far above what a club needs; docs/league-commands.md has them."""

from django.utils.translation import gettext as _

from games.web.text import digits

from .understood import Unreadable

MEGABYTE = 2**20

MAX_BYTES = 10 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_PARTS = 1000
MAX_NESTING = 32
MAX_ROWS = 100_000
MAX_COLUMNS = 2000
MAX_CELLS = 5_000_000
MAX_PLAYERS = 1000
# How many columns are weighed against each other for one role, so that a wide sheet is quick.
MAX_RIVALS = 20


def check_bytes(size: int, most: int = MAX_BYTES) -> None:
    if size > most:
        message = _("The file is larger than %(size)s MB. Split it into smaller files.")
        raise Unreadable(message % {"size": digits(most // MEGABYTE)})


def check_grid(rows: int, columns: int = 0, cells: int = 0) -> None:
    if rows > MAX_ROWS:
        message = _("The file has more than %(most)s rows. Split it into smaller files.")
        raise Unreadable(message % {"most": digits(f"{MAX_ROWS:,}")})
    if columns > MAX_COLUMNS:
        message = _("The file has more than %(most)s columns.")
        raise Unreadable(message % {"most": digits(f"{MAX_COLUMNS:,}")})
    if cells > MAX_CELLS:
        message = _("The file has more than %(most)s cells. Split it into smaller files.")
        raise Unreadable(message % {"most": digits(f"{MAX_CELLS:,}")})


def too_deep() -> Unreadable:
    message = _("The file is nested more than %(most)s levels deep, which no score file is.")
    return Unreadable(message % {"most": digits(MAX_NESTING)})
