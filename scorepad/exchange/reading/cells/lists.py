"""Several things in one cell: "North + East", "North > East", "North 130, East 87" or "3-1"."""

import re
from functools import lru_cache

from ..names import loose_key, unguarded
from ..results import Result
from .numbers import is_fault, is_number, number_in
from .words import is_nothing

_BETWEEN = re.compile(
    r"\s*(>|→|\s(?:beat|def\.?)\s|[;&/|،\n]|,(?!\d+\b(?!\.? \w))|\+(?!\d)|=(?!\s*-?\d)"
    r"|\s(?:and|und|et|y|و|vs?\.?|[-–])\s)\s*"
)
_AHEAD_OF = {">", "→", "beat", "def", "def."}
_FIGURE = r"[-+−]?\d[\d.,٫]*"
_SCORE_LAST = re.compile(rf"(.*?[^\s:=(])[\s:=(]+({_FIGURE}[^\s)]*)\)?")
_SCORE_FIRST = re.compile(rf"({_FIGURE})\s+(.+)")
# "North beat East 155-40", or "North 155-40 East".
_DUEL = re.compile(r"(.+?) \(?([0-9]{1,6})[-–:]([0-9]{1,6})\)?( .+|)")
_RANK = re.compile(r"(\d{1,2})(?:[.):]|st|nd|rd|th):?\s+(?=\D)")
_LONGEST = 2000


def names_in(text: str) -> list[str]:
    return [unguarded(name) for name in _BETWEEN.split(text[:_LONGEST])[::2] if name]


@lru_cache(maxsize=4096)
def results_in(text: str) -> list[Result]:
    """With scores if every name has one, and places if they are written."""
    if duel := _DUEL.fullmatch(text[:_LONGEST]):
        names = names_in(f"{duel[1]};{duel[4]}".strip())
        if len(names) == 2:
            return [Result(names[0], float(duel[2])), Result(names[1], float(duel[3]))]
    # Where only spaces part them, a result ends at its score.
    spaced = text if _BETWEEN.search(text) else re.sub(r"(?<=\d) +(?=[^\W\d])", ";", text)
    parts = _BETWEEN.split(spaced[:_LONGEST])
    signs, items = [sign.strip() for sign in parts[1::2]], parts[::2]
    ordered = bool(_AHEAD_OF & set(signs))
    places: list[int | None] = []
    for index, item in enumerate(items):
        if rank := _RANK.match(item):
            items[index] = item[rank.end() :]
        level = ordered and index and signs[index - 1] not in _AHEAD_OF
        places.append(int(rank[1]) if rank else places[-1] if level else ordered * (index + 1))
    pairs = [_name_and_score(item) for item in items if item]
    # "Player 1, Player 2" are two names.
    scored = all(name for name, _score in pairs) and len(dict(pairs)) > (len(pairs) > 1)
    places = [place or None for place, item in zip(places, items, strict=True) if item]
    pairs = pairs if scored else [(item, None) for item in items if item]
    return [
        Result(unguarded(name), score, place)
        for (name, score), place in zip(pairs, places, strict=True)
    ]


@lru_cache(maxsize=4096)
def keys_in(cell: str | float) -> frozenset[str]:
    """Who is named in it."""
    named = isinstance(cell, str) and not (is_nothing(cell) or is_fault(cell))
    return frozenset(loose_key(result.name) for result in results_in(str(cell)) if named)


def _name_and_score(item: str) -> tuple[str, float | None]:
    if found := _SCORE_LAST.fullmatch(item):
        return found[1], number_in(found[2])
    found = _SCORE_FIRST.fullmatch(item)
    return (found[2], number_in(found[1])) if found else ("", None)


def figures_in(text: str) -> list[str]:
    """The scores in "155-40" or "155, 40, -20"; nothing if it holds anything else."""
    halved = text.replace("1/2-1/2", "½-½").replace("½", "0.5")
    parts = re.split(r"(?<=\d)(?:\s*[-–:/|;,x]\s*|\s+)", halved)
    return parts if len(parts) > 1 and all(map(is_number, parts)) else []
