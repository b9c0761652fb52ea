"""Something to post to a group chat. The server words it, and the browser draws its picture."""

import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from .text import digits, isolate
from .views import language_asked

# A chat app shrinks a taller picture until it cannot be read.
ROWS_IN_A_PICTURE = 24
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


@dataclass(frozen=True)
class Row:
    place: int | None
    name: str
    # The one that decides the places comes first.
    figures: Sequence[str] = ()
    won: bool = False


@dataclass(frozen=True)
class Box:
    rows: Sequence[Row]
    title: str = ""
    headings: Sequence[str] = ()
    # Whether the first three places are an honour, as they are not in a semi-final.
    medals: bool = True


@dataclass(frozen=True)
class Poster:
    eyebrow: str
    title: str
    subtitle: str
    # A bracket has a column of boxes for each stage. Anything else has one box.
    stages: Sequence[Sequence[Box]]
    podium: Sequence[Row] = ()
    trophy: bool = False
    note: str = ""
    # Never a secret link: a post goes further than its sender knows.
    public_url: str = ""


def set_apart(name: str) -> str:
    """A name for plain text. Some phones show isolates, so only a name that needs them has them."""
    same_way = bool(_RIGHT_TO_LEFT.search(name)) == translation.get_language_bidi()
    return name if same_way else isolate(name)


def post_page(request: HttpRequest, back: str, word: Callable[[], Poster]) -> HttpResponse:
    """A post is for its readers, whose language need not be that of its sender's pages."""
    with translation.override(language := language_asked(request)):
        poster = word()
        context = {
            "text": plain_text(poster),
            "picture": _picture(poster),
            "direction": "rtl" if translation.get_language_bidi() else "ltr",
        }
    name = slugify(f"{poster.eyebrow} {poster.title}", allow_unicode=True)[:60]
    context |= {"back": back, "post_language": language, "file_name": f"{name}.png"}
    return render(request, "web/post.html", context)


def plain_text(poster: Poster) -> str:
    heading = [set_apart(poster.eyebrow), "🏆 " * poster.trophy + poster.title, poster.subtitle]
    blocks = [heading]
    for box in (box for stage in poster.stages for box in stage if box.rows):
        key = _("Ranked by: %(figure)s") % {"figure": box.headings[0]} if box.headings else ""
        sign = "🏆" * bool(poster.podium) if box.medals else "✓"
        blocks.append([box.title, key, *(line_of(row, sign) for row in box.rows)])
    blocks.append([poster.note])
    # A chat app gives each line the direction of its first letter, which may be a Latin name's.
    mark = "\u200f" * translation.get_language_bidi()
    paragraphs = ["\n".join(mark + line for line in block if line) for block in blocks]
    return "\n\n".join(filter(None, [*paragraphs, poster.public_url]))


def line_of(row: Row, sign: str = "") -> str:
    """`sign` follows a row that won."""
    place = f"{digits(row.place)}." if row.place else "–"
    figure = f": {row.figures[0]}" if row.figures and row.figures[0] else ""
    if translation.get_language_bidi():
        figure = figure.replace("-", "\u200e-")  # Or the minus would stand after its number.
    return f"{place} {set_apart(row.name)}{figure} {sign * row.won}".rstrip()


def _picture(poster: Poster) -> dict[str, Any]:
    """What static/js/post/picture.js draws."""
    boxes = [box for stage in poster.stages for box in stage]
    more = sum(len(box.rows[ROWS_IN_A_PICTURE:]) for box in boxes)
    stages = [
        [replace(box, rows=box.rows[:ROWS_IN_A_PICTURE]) for box in stage if box.rows]
        for stage in poster.stages
    ]
    note = ngettext("and %(count)s more player", "and %(count)s more players", more)
    return asdict(replace(poster, stages=[stage for stage in stages if stage])) | {
        "note": note % {"count": digits(more)} if more else poster.note,
        "digits": digits("0123456789"),
        "site": _("Carousel Rummy"),
    }
