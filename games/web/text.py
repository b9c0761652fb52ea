"""Numbers, dates and names as each language writes and types them."""

import datetime
import unicodedata
from collections.abc import Iterable

import jdatetime
from django.utils import formats, timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext

NAME_LENGTH = 40

_TO_PERSIAN = str.maketrans("0123456789.%", "۰۱۲۳۴۵۶۷۸۹٫٪")
_TO_ASCII = str.maketrans("۰۱۲۳۴۵۶۷۸۹٠١٢٣٤٥٦٧٨٩−", "01234567890123456789-")
_PERSIAN_LETTERS = str.maketrans({"ي": "ی", "ى": "ی", "ك": "ک", "ـ": None, "\u200c": " "})
# Persian spelling and emoji need the joiners. Other invisible characters only disguise a name.
_JOINERS = "\u200c\u200d"


def is_persian() -> bool:
    return (get_language() or "").startswith("fa")


def digits(number: object) -> str:
    """A number in the reader's digits; 155.0 is written 155, and None as nothing."""
    if number is None:
        return ""
    if isinstance(number, float):
        number = int(number) if number.is_integer() else round(number, 3)
    return str(number).translate(_TO_PERSIAN) if is_persian() else str(number)


def ascii_digits(text: str) -> str:
    """Typed text with its Persian and Arabic digits made plain."""
    return text.translate(_TO_ASCII)


def day(moment: datetime.date | None) -> str:
    """A date in the reader's calendar."""
    if moment is None:
        return ""
    if isinstance(moment, datetime.datetime):
        moment = timezone.localdate(moment)
    if not is_persian() or moment.year < jdatetime.date.min.togregorian().year + 1:
        return formats.date_format(moment, "j M Y")
    solar = jdatetime.date.fromgregorian(date=moment)
    return digits(f"{solar.day} {jdatetime.date.j_months_fa[solar.month - 1]} {solar.year}")


def bdi(name: object) -> SafeString:
    """A name for use inside a sentence, which keeps its own direction."""
    return format_html("<bdi>{}</bdi>", name)


def isolate(name: object) -> str:
    """As `bdi`, for plain text."""
    return f"\u2068{name}\u2069"


def facts(*parts: str) -> str:
    """Short facts on one line, without those that are empty."""
    return pgettext("separator", " · ").join(filter(None, parts))


def in_a_list(names: Iterable[str]) -> str:
    return pgettext("between names", ", ").join(names)


def tidy(text: str) -> str:
    """One line of typed text, without stray spaces or invisible characters."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    visible = "".join(
        char
        for char in spaced
        if char in _JOINERS or unicodedata.category(char) not in ("Cc", "Cf", "Cs")
    )
    return " ".join(visible.split()).strip(_JOINERS + " ")


def name_key(name: str) -> str:
    """What two spellings of a name share when they differ only in case, spaces or letter forms."""
    folded = unicodedata.normalize("NFKC", tidy(name)).casefold().translate(_PERSIAN_LETTERS)
    return " ".join(ascii_digits(folded).split())
