"""Bytes to text, in whichever encoding they were saved."""

import codecs
import json
import re
import unicodedata

import charset_normalizer
from django.utils.translation import gettext as _

from games.web.text import digits

from ..cells.words import is_heading
from ..understood import Reading, Unreadable

# In order of preference. Statistics alone go wrong on a sheet that holds only a few words.
_CODE_PAGES = ["cp1252", "cp1256", "cp1251", "cp1250", "cp1253", "cp1255", "mac_roman", "cp850"]
_MULTIBYTE = ["cp932", "gb18030", "cp949", "big5"]
_OTHER_FILES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"SQLite f", b"{\\rtf")
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_WORDS = re.compile(r"[^\s\x00-@\[-`{-\x7f\u200c-\u200f’–—−€°…]+")
_SAMPLE = 65536


def decode(content: bytes, encoding: str, reading: Reading) -> str:
    if content.startswith(_OTHER_FILES):
        raise wrong_kind()
    reading.encoding = encoding or _unicode_encoding(content)
    guessed = not reading.encoding
    if guessed:
        reading.encoding = _code_page(content[:_SAMPLE])
    text = _decoded(content, reading.encoding).lstrip("\ufeff").rstrip("\x1a\x00")
    if len(_CONTROLS.findall(text[:_SAMPLE])) > 2 + len(text[:_SAMPLE]) // 100:
        raise wrong_kind()
    if not text.strip():
        raise Unreadable(_("The file is empty."))
    if text.lstrip().startswith("<") and re.search(r"<(\?xml|!doctype|html|table)", text, re.I):
        message = _("This is a web page or XML. Open it in a spreadsheet and save it as xlsx.")
        raise Unreadable(message)
    if guessed:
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
        "mac_roman": _("Western European (old Mac)"),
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
        if encoding.startswith(("utf-16", "utf-32")):
            raise wrong_kind() from None
        message = _("Row %(number)s cannot be read as %(encoding)s text.")
        row = digits(content.count(b"\n", 0, error.start) + 1)
        raise Unreadable(message % {"number": row, "encoding": encoding}, "encoding") from None
    except (LookupError, ValueError):
        message = _("There is no encoding “%(encoding)s”.") % {"encoding": encoding}
        raise Unreadable(message, "encoding") from None


def _unicode_encoding(content: bytes) -> str:
    marked = json.detect_encoding(content)
    if marked != "utf-8":
        return marked
    start = content[:_SAMPLE]
    if start.count(0) > len(start) // 8:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    # Other encodings hardly ever form a UTF-8 letter by chance, so a few bad bytes are damage.
    text, _length = codecs.utf_8_decode(content, "replace", True)
    bad = text.count("\ufffd") - content.count("\ufffd".encode())
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return "utf-8" if not bad or good > 2 * bad else ""


def _code_page(sample: bytes) -> str:
    scores = {name: _plausibility(sample.decode(name, "replace")) for name in _CODE_PAGES}
    best = max(scores, key=lambda name: scores[name])
    for name in _MULTIBYTE:
        if _plausibility(sample.decode(name, "replace")) > max(scores[best], 1):
            return name
    if scores[best] >= 0.8:
        return best
    guess = charset_normalizer.from_bytes(sample, cp_isolation=_CODE_PAGES + _MULTIBYTE).best()
    return guess.encoding if guess else best


def _plausibility(text: str) -> float:
    """The share of its non-ASCII words that could be words, plus 1 if one is a known heading."""
    words = {word for word in _WORDS.findall(text) if not word.isascii()}
    if not words:
        return 1
    return sum(map(_could_be_a_word, words)) / len(words) + any(map(is_heading, words))


def _could_be_a_word(word: str) -> bool:
    scripts = {unicodedata.name(letter, "?").split()[0] for letter in word}
    if not word.isalpha() or len(scripts) > 1:
        return False
    if scripts == {"LATIN"} and len(word) > 1 and not re.search("[A-Za-z]", word):
        return False
    return word.isupper() or word[1:] == word[1:].lower()
