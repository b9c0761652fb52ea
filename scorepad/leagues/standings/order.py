"""Putting people in order: by their score, and then by each tie-break in turn."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from math import inf

from ..models import TieBreak
from .tally import Merit

# More is better. The second argument holds the ids of all who are level so far.
Measure = Callable[[Merit, Sequence[int]], float]

MEASURES: dict[str, Measure] = {
    TieBreak.WINS: lambda merit, _level: merit.won,
    TieBreak.POINTS: lambda merit, _level: merit.points,
    TieBreak.HEAD_TO_HEAD: lambda merit, level: sum(merit.edges.get(str(pk), 0) for pk in level),
    TieBreak.CARDS_LEFT: lambda merit, _level: (
        -inf if merit.left_a_round is None else -merit.left_a_round
    ),
}


def places_of(merits: Mapping[int, Merit], tie_breaks: Sequence[str]) -> dict[int, int]:
    """By member id, best first. Those who are level share a place, and stay in the given order."""
    measures: list[Measure] = [lambda merit, _level: merit.score]
    measures += [MEASURES[name] for name in tie_breaks]
    places: dict[int, int] = {}
    for level in _split(list(merits), merits, measures):
        places |= dict.fromkeys(level, len(places) + 1)
    return places


def _split(
    level: list[int], merits: Mapping[int, Merit], measures: Sequence[Measure]
) -> Iterator[list[int]]:
    if len(level) < 2 or not measures:
        yield level
        return
    behind = {pk: -measures[0](merits[pk], level) for pk in level}
    for _figure, still_level in groupby(sorted(level, key=behind.__getitem__), behind.__getitem__):
        yield from _split(list(still_level), merits, measures[1:])
