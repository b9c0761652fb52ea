"""Faults in the translations that GNU gettext lets through."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import polib

_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sdr]|\{\w*\}")
_MARKUP = re.compile(r"<[^>]*>")
_SCRIPT_CALL = re.compile(r'(?<!function )(?<![.\w])([np]?gettext)\(\s*("(?:[^"\\]|\\.)*")?')


def missed_in_scripts(folder: Path, catalogue: polib.POFile) -> Iterator[str]:
    """xgettext can lose its place in a template literal and says nothing, so look a second way."""
    extracted = {text for entry in catalogue for text in (entry.msgid, entry.msgctxt)}
    for path in sorted(folder.rglob("*.js")):
        for function, literal in _SCRIPT_CALL.findall(path.read_text(encoding="utf-8")):
            if not literal or json.loads(literal) not in extracted:
                yield f"{path}: xgettext misses {function}({literal or '…'}); use a plain string"


def faults_of(entry: polib.POEntry) -> list[str]:
    translations = list(entry.msgstr_plural.values()) or [entry.msgstr]
    if not all(text.strip() for text in translations):
        return ["missing"]
    if entry.fuzzy:
        return ["fuzzy"]
    # Every form takes the plural's placeholders: in many languages the first is not only for 1.
    source = entry.msgid_plural or entry.msgid
    checks = {"wrong placeholders": _has_placeholders_of, "wrong markup": _has_markup_of}
    return [
        fault
        for fault, matches in checks.items()
        if not all(matches(source, text) for text in translations)
    ]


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
