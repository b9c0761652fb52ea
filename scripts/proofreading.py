"""Faults in the translations that GNU gettext lets through."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import polib

_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sdr]|\{\w*\}")
_MARKUP = re.compile(r"<[^>]*>")
_KNOCK = re.compile(r"knock|undercut", re.IGNORECASE)
_SCRIPT_CALL = re.compile(r'(?<!function )(?<![.\w])([np]?gettext)\(\s*("(?:[^"\\]|\\.)*")?')

# Where the English matches, the Persian must have the glossary's word.
PERSIAN_TERMS = {
    r"Carousel Rummy": "رامی چرخ و فلک",
    r"\b[Aa] run\b": "توالی",
    r"[Kk]nock(?!\.$|-?out)": "ضربه",
    r"[Uu]ndercut": "از زیر",
    r"[Hh]earts": "دل",
    r"[Dd]iamonds": "خشت",
    r"[Ss]pades": "پیک",
    r"of clubs|^Clubs": "گشنیز",
    r"\b[Aa] group\b": "گروه",
    r"\b[Ss]tock\b": "مخزن",
    r"[Cc]lub night": "دورهمی",
    r"\b(Unt|[Tt])ick(ed)?\b": "تیک",
}
# What the Persian must not have, and what to write.
PERSIAN_SLIPS = {
    r"[يكةۀ٠-٩]": "write Persian ی, ک, هٔ and digits",
    r"(^|\s)ن?می |\s(ها|های|هایی|تر|ترین)\b|\bبه جای": "write a half-space",
    r"\s\u200c|\u200c(\s|\u200c|$)": "a stray half-space",
    r"[ا-ی][,;]|\?": "write ، ؛ ؟",
    r"ضربه (ب|ن|می\u200c)زنید": "«ضربه بزنید» reads as tap: write «دور را با ضربه ببندید»",
    r"بریده[ \u200c]ن?(می\u200c)?ش[دو]": "an undercut is active: write «حریف از زیر برید»",
    r"از زیر ن?می\u200cبر": "write «می\u200cبُرد», which is not «wins»",
    r"این\u200cجا\b": "write «اینجا»",
    r"ادغام": "write «یکی کردن»",
    r"رتبه\u200cبندی": "write «رده\u200cبندی»",
    r"\bکارت": "write «ورق»",
}


def missed_in_scripts(folder: Path, catalogue: polib.POFile) -> Iterator[str]:
    """xgettext can lose its place in a template literal and says nothing, so look a second way."""
    extracted = {text for entry in catalogue for text in (entry.msgid, entry.msgctxt)}
    for path in sorted(folder.rglob("*.js")):
        for function, literal in _SCRIPT_CALL.findall(path.read_text(encoding="utf-8")):
            if not literal or json.loads(literal) not in extracted:
                yield f"{path}: xgettext misses {function}({literal or '…'}); use a plain string"


def faults_of(entry: polib.POEntry, language: str = "fa") -> list[str]:
    translations = list(entry.msgstr_plural.values()) or [entry.msgstr]
    if not all(text.strip() for text in translations):
        return ["missing"]
    if entry.fuzzy:
        return ["fuzzy"]
    # Every form takes the plural's placeholders: in many languages the first is not only for 1.
    source = entry.msgid_plural or entry.msgid
    checks = {"wrong placeholders": _has_placeholders_of, "wrong markup": _has_markup_of}
    faults = [
        fault
        for fault, matches in checks.items()
        if not all(matches(source, text) for text in translations)
    ]
    if language == "fa":
        faults += _persian_faults(entry.msgid, translations)
    return faults


def _persian_faults(source: str, translations: list[str]) -> Iterator[str]:
    for english, term in PERSIAN_TERMS.items():
        if re.search(english, source) and not all(term in text for text in translations):
            yield f"the glossary has «{term}»"
    for slip, advice in PERSIAN_SLIPS.items():
        if any(re.search(slip, text) for text in translations):
            yield advice
    if any("ضربه" in text for text in translations) and not _KNOCK.search(source):
        yield "«ضربه» is only a knock: to tap is «روی … زدن»"


def _has_placeholders_of(source: str, text: str) -> bool:
    source, text = source.replace("%%", ""), text.replace("%%", "")
    same = set(_PLACEHOLDER.findall(text)) == set(_PLACEHOLDER.findall(source))
    # A lone % would break the formatting.
    return same and not _adds("%", source, text, outside=_PLACEHOLDER)


def _has_markup_of(source: str, text: str) -> bool:
    same = Counter(_MARKUP.findall(text)) == Counter(_MARKUP.findall(source))
    # Templates trust translations, so a straight quote could end an HTML attribute.
    return same and not _adds('"', source, text, outside=_MARKUP)


def _adds(sign: str, source: str, text: str, outside: re.Pattern[str]) -> bool:
    return sign in outside.sub("", text) and sign not in outside.sub("", source)
