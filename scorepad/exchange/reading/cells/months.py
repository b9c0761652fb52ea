"""The names of months and weekdays, borrowed from Django's translations and from jdatetime."""

from functools import cache, lru_cache
from typing import NamedTuple

import jdatetime
from django.utils import dates, translation

from .words import plain

_LANGUAGES = ["fa", "de", "fr", "es", "it", "pt", "nl", "sv", "da", "pl", "tr", "ru", "ar"]


class Month(NamedTuple):
    number: int
    persian: bool = False


@cache
def _names(language: str) -> dict[str, Month]:
    with translation.override(language):
        return {
            plain(str(name)): Month(number)
            for names in (dates.MONTHS, dates.MONTHS_ALT, dates.MONTHS_3)
            for number, name in names.items()
        }


@cache
def _persian_names() -> dict[str, Month]:
    return {
        plain(name): Month(number, persian=True)
        for names in (jdatetime.date.j_months_fa, jdatetime.date.j_months_en)
        for number, name in enumerate(names, start=1)
    }


@lru_cache(maxsize=1024)
def month_named(word: str) -> Month | None:
    """The month that a `plain` word names or is short for."""
    if word in _persian_names():
        return _persian_names()[word]
    for language in ["en", *_LANGUAGES] if len(word) >= 3 else []:
        months = {month for name, month in _names(language).items() if name.startswith(word)}
        if len(months) == 1:
            return months.pop()
    return Month(3) if word == "mrz" else None
