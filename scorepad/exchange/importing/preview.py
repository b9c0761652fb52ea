"""A plan cut down to what a page shows, so that it is small enough to cross between processes."""

import datetime
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from django.utils.translation import gettext as _

from scorepad.leagues.models import League

from ..reading.read import read_file
from ..reading.understood import Found, LeftOut, Reading, Spot
from .decisions import Decisions, Verdict
from .people import Person, Roster
from .plan import Changed, Plan, Span, digest_of, make_plan
from .ranges import in_ranges

MATCHES_SHOWN, ROWS_SHOWN, CHANGES_SHOWN = 5, 20, 100


class Score(NamedTuple):
    name: str
    total: float | None
    place: int


class Shown(NamedTuple):
    spot: Spot
    date: datetime.date | None
    scores: list[Score]
    note: str = ""


class Correction(NamedTuple):
    here: Shown
    in_file: Shown
    verdict: Verdict
    edited: bool
    has_id: bool


class Omission(NamedTuple):
    reason: str
    rows: list[LeftOut]
    # The rows after those, by number alone.
    others: str


@dataclass(frozen=True)
class Preview:
    reading: Reading
    people: list[Person]
    first_matches: list[Shown]
    first_day: datetime.date | None
    last_day: datetime.date | None
    undated: bool
    additions: int
    corrections: int
    already_here: int
    deleted_here: int
    can_add_again: bool
    changes: list[Correction]
    changes_not_shown: int
    omissions: list[Omission]
    omitted: int
    warnings: dict[str, str]
    seasons: list[Span]

    @property
    def can_import(self) -> bool:
        return not self.reading.problem and bool(self.additions or self.corrections or self.seasons)


def preview_of(league: League, content: bytes, decisions: Decisions) -> Preview:
    reading = read_file(content, decisions)
    plan = make_plan(league, reading, decisions, digest_of(content))
    new = [found for found, replaces in plan.to_store if replaces is None]
    days = [found.record.date for found in new if found.record.date]
    roster = Roster(league)
    # Those that need a decision come first.
    changed = sorted(plan.changed, key=lambda change: not change.known.edited)
    return Preview(
        reading=replace(reading, found=[], left_out=[], warnings={}),
        people=sorted(plan.people.values(), key=lambda person: -person.matches),
        first_matches=[_shown(found, plan) for found in new[:MATCHES_SHOWN]],
        first_day=min(days, default=None),
        last_day=max(days, default=None),
        undated=len(days) < len(new),
        additions=plan.additions,
        corrections=plan.corrections,
        already_here=plan.already_here,
        deleted_here=plan.deleted_here,
        can_add_again=not any(found.record.id for found in reading.found),
        changes=[_correction(change, plan, roster) for change in changed[:CHANGES_SHOWN]],
        changes_not_shown=len(changed[CHANGES_SHOWN:]),
        omissions=_omissions(reading),
        omitted=len(reading.left_out),
        warnings={warning: in_ranges(spots) for warning, spots in reading.warnings.items()},
        seasons=plan.seasons,
    )


def _shown(found: Found, plan: Plan) -> Shown:
    scores = [
        Score(
            plan.people[name].name if name in plan.people else name,
            found.totals[seat] if found.totals else None,
            found.places[seat] if found.places else 0,
        )
        for seat, name in enumerate(found.record.players)
    ]
    scores.sort(key=lambda score: score.place)
    return Shown(found.spot, found.record.date, scores, found.extras.note)


def _correction(change: Changed, plan: Plan, roster: Roster) -> Correction:
    found, known, verdict = change
    scored = any(line.total for line in known.now.lines)
    scores = [
        Score(
            roster.people[who].name if isinstance(who, int) else _("Computer"),
            total if scored else None,
            place,
        )
        for who, total, place in known.now.lines
    ]
    here = Shown(found.spot, known.now.date, sorted(scores, key=lambda s: (s.place, s.name)))
    return Correction(here, _shown(found, plan), verdict, known.edited, bool(found.record.id))


def _omissions(reading: Reading) -> list[Omission]:
    by_reason = defaultdict(list)
    for row in reading.left_out:
        by_reason[row.reason].append(row)
    return [
        Omission(reason, rows[:ROWS_SHOWN], in_ranges([row.spot for row in rows[ROWS_SHOWN:]]))
        for reason, rows in by_reason.items()
    ]
