"""One match's names, scores and marks, as a record."""

import datetime
from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.record import Record
from games.engine.scoring import places_by
from games.web.text import tidy

from .names import checked_names
from .understood import NOTE_LENGTH, Extras, Found, Reading, Spot

_NO_EXTRAS = Extras()


class Result(NamedTuple):
    """What a file says of one player in one match."""

    name: str
    score: float | None = None
    place: int | None = None
    won: bool = False


def add_match(
    reading: Reading,
    spot: Spot,
    date: datetime.date | None,
    results: Sequence[Result],
    *,
    lowest_wins: bool,
    text: str = "",
    record_id: str = "",
    note: str = "",
    number: str = "",
) -> Found | None:
    """Add the match to the reading, or leave it out with the reason."""
    if len(results) < 2:
        reason = _("Only one player has a result.") if results else _("It holds no scores.")
        reading.leave_out(spot, reason, text)
        return None
    names = checked_names([result.name for result in results], spot, reading.typed)
    scores = tuple(result.score for result in results if result.score is not None)
    totals = scores if len(scores) == len(results) else None
    by_score = places_by([-s for s in scores] if lowest_wins else scores) if totals else None
    places = _marked_places(results, by_score) or by_score
    if not places:
        reading.leave_out(spot, _("It does not say who won."), text)
        return None
    if scores and not totals:
        reading.warn(_("Some scores are missing, so the match counts by its places alone."), spot)
    if (
        reading.typed
        and by_score
        and [place == 1 for place in places] != [place == 1 for place in by_score]
    ):
        reading.warn(_("The marked winner counts, though the scores alone say otherwise."), spot)
    given = None if totals and places == places_by(totals) else places
    record = Record(names, totals=totals, places=given, date=date, id=record_id or None)
    extras = Extras(note=tidy(note)[:NOTE_LENGTH]) if note else _NO_EXTRAS
    reading.found.append(Found(spot, record, totals, places, extras, number))
    return reading.found[-1]


def _marked_places(
    results: Sequence[Result], by_score: tuple[int, ...] | None
) -> tuple[int, ...] | None:
    """Marked winners come first, then the places given, then the scores."""
    if not any(result.won or result.place for result in results):
        return None
    standing = [
        (0, 0.0, 0) if result.won else (1, result.place or float("inf"), scored)
        for result, scored in zip(results, by_score or [0] * len(results), strict=True)
    ]
    if all(result.place for result in results):
        standing = [(marked, place, 0) for marked, place, _scored in standing]
    return tuple(1 + sum(other < own for other in standing) for own in standing)
