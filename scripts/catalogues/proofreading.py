"""What can be wrong with one translation."""

import re
from collections import Counter

import polib

_PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sdr]|\{\w*\}")
_MARKUP = re.compile(r"<[^>]*>")


def faults_of(entry: polib.POEntry) -> list[str]:
    translations = list(entry.msgstr_plural.values()) or [entry.msgstr]
    if not all(text.strip() for text in translations):
        return ["missing"]
    if entry.fuzzy:
        return ["fuzzy"]
    # Every form takes the plural's placeholders: in many languages the first is not only for 1.
    source = entry.msgid_plural or entry.msgid
    checks = {"wrong placeholders": _placeholders, "wrong markup": _markup}
    return [
        fault
        for fault, parts_of in checks.items()
        if any(parts_of(text) != parts_of(source) for text in translations)
    ]


def _placeholders(text: str) -> tuple[set[str], bool]:
    """The placeholders, and whether a lone % is left, which would break the formatting."""
    text = text.replace("%%", "")
    return set(_PLACEHOLDER.findall(text)), "%" in _PLACEHOLDER.sub("", text)


def _markup(text: str) -> tuple[Counter[str], bool]:
    """The tags, and whether a straight quote is left, which would end an HTML attribute."""
    return Counter(_MARKUP.findall(text)), '"' in _MARKUP.sub("", text)
