"""Bytes to text, in whichever encoding they were saved."""

import re

import chardet
from django.utils.translation import gettext as _

from games.web.text import digits

from .. import limits
from ..understood import Reading, Unreadable

# A sheet holds too few words to tell one Latin code page of Windows from the next.
_ENCODINGS = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"),
    *("mac-roman", "cp850", "cp1256", "cp1251", "cp1253", "cp1255", "cp932", "gb18030", "cp949"),
]


def decode(content: bytes, encoding: str, reading: Reading) -> str:
    found = chardet.detect(
        content, max_bytes=limits.MAX_BYTES, include_encodings=_ENCODINGS, compat_names=False
    )
    reading.encoding = encoding or (found["encoding"] or "").replace("ascii", "utf-8")
    if not reading.encoding:
        raise wrong_kind()
    text = _decoded(content, reading.encoding).lstrip("\ufeff").rstrip("\x1a\x00")
    if not text.strip():
        raise Unreadable(_("The file is empty."))
    if text.lstrip().startswith("<") and re.search(r"<(\?xml|!doctype|html|table)", text, re.I):
        message = _("This is a web page or XML. Open it in a spreadsheet and save it as xlsx.")
        raise Unreadable(message)
    if not encoding and not reading.encoding.startswith("utf"):
        message = _("Check the spelling of the names. Their alphabet was taken to be: %(name)s.")
        reading.warn(message % {"name": alphabets().get(reading.encoding, reading.encoding)})
    return text


def alphabets() -> dict[str, str]:
    """Encodings, by what a person would know them as."""
    return {
        "utf-8": _("Any (Unicode)"),
        "cp1252": _("Western European"),
        "cp1256": _("Persian or Arabic"),
        "cp1250": _("Central European"),
        "cp1251": _("Cyrillic"),
        "cp1253": _("Greek"),
        "cp1254": _("Turkish"),
        "cp1255": _("Hebrew"),
        "cp1257": _("Baltic"),
        "mac-roman": _("Western European (old Mac)"),
        "cp850": _("Western European (DOS)"),
        "cp932": _("Japanese"),
        "gb18030": _("Chinese"),
        "cp949": _("Korean"),
    }


def wrong_kind() -> Unreadable:
    return Unreadable(
        _("This is not a score file. Use CSV, TSV, xlsx, xls, ods, BG Stats or match records.")
    )


def _decoded(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        if error.end == len(error.object) and encoding.startswith("utf"):
            raise Unreadable(_("The file is cut off in the middle of a letter.")) from None
        message = _("Row %(number)s cannot be read as %(encoding)s text.")
        row = digits(content.count(b"\n", 0, error.start) + 1)
        raise Unreadable(message % {"number": row, "encoding": encoding}, "encoding") from None
    except (LookupError, ValueError):
        message = _("There is no encoding “%(encoding)s”.") % {"encoding": encoding}
        raise Unreadable(message, "encoding") from None
