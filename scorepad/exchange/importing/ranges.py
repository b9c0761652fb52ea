"""Many rows in few words."""

from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.web.text import digits

from ..reading.understood import Spot, column_letter


def in_ranges(spots: list[Spot]) -> str:
    """Such as "rows 3, 7–12"."""
    parts = []
    for (sheet, sideways), group in groupby(spots, lambda spot: (spot.sheet, spot.sideways)):
        numbers = sorted({spot.row for spot in group})
        runs = []
        for _offset, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
            first, *rest = (column_letter(n - 1) if sideways else digits(n) for _index, n in run)
            runs.append("–".join([first, *rest[-1:]]))
        if sideways:
            words = ngettext("column %(list)s", "columns %(list)s", len(numbers))
        else:
            words = ngettext("row %(list)s", "rows %(list)s", len(numbers))
        line = words % {"list": ", ".join(runs)}
        parts.append(
            _("sheet “%(sheet)s”, %(row)s") % {"sheet": sheet, "row": line} if sheet else line
        )
    return "; ".join(parts)
