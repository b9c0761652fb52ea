"""What importing a file would do to a league. Nothing here writes."""

import datetime
from collections import defaultdict
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.web.text import day, name_key, tidy
from scorepad.leagues.models import League, Season
from scorepad.leagues.models.league import NAME_LENGTH
from scorepad.leagues.seasons import first_free_day

from ..models import Import
from ..reading.understood import Found, Reading, Unreadable, refusal_at
from .comparing import Incoming, compare
from .decisions import Decisions, Verdict
from .known import Gist, Known, Line, known_matches
from .people import Person, Roster
from .respelling import ask_about_spellings


class Span(NamedTuple):
    name: str
    first_day: datetime.date
    last_day: datetime.date


class Changed(NamedTuple):
    found: Found
    known: Known
    verdict: Verdict


@dataclass
class Plan:
    reading: Reading
    people: dict[str, Person] = field(default_factory=dict)
    # Each match to store, with the id of the entry that it corrects.
    to_store: list[tuple[Found, int | None]] = field(default_factory=list)
    changed: list[Changed] = field(default_factory=list)
    already_here: int = 0
    deleted_here: int = 0
    seasons: list[Span] = field(default_factory=list)
    series: str = ""

    @property
    def corrections(self) -> int:
        return sum(replaces is not None for _found, replaces in self.to_store)

    @property
    def additions(self) -> int:
        return len(self.to_store) - self.corrections


def digest_of(content: bytes) -> str:
    return sha256(content).hexdigest()


def make_plan(league: League | None, reading: Reading, decisions: Decisions, digest: str) -> Plan:
    """`league` is None if it is still to be founded. A refusal is left in `reading.problem`."""
    roster = Roster(league)
    plan = Plan(reading, roster.identify(reading, decisions), series=digest)
    if reading.problem:
        return plan
    try:
        rows = [Incoming(found, _gist(found, plan.people)) for found in reading.found]
        if decisions.seasons:
            plan.seasons = _seasons(league, reading)
        if league:
            known = known_matches(league, roster, digest)
            earlier = league.imports.filter(state=Import.State.DONE, digest=digest).first()
            plan.series = compare(rows, known, earlier.series if earlier else "") or digest
            _warn_of_lookalikes(rows, known, reading)
            if reading.typed and not decisions.again:
                new = [one for one in plan.people.values() if not one.player_id]
                unsure = [one for one in new if one.written not in decisions.names]
                ask_about_spellings(rows, known, unsure, roster)
    except Unreadable as problem:
        reading.problem = problem.with_traceback(None)
        return plan
    for row in rows:
        _decide(row, decisions, plan)
    for season in league.seasons.filter(closed=True) if league else ():
        _warn_of_closed(season, plan)
    return plan


def _gist(found: Found, people: dict[str, Person]) -> Gist:
    lines: list[Line] = []
    for seat, name in enumerate(found.record.players):
        who = "computer" if name in found.extras.computers else people[name].who
        if who != "computer" and any(line.who == who for line in lines):
            cause = _("%(name)s is in this match twice.") % {"name": people[name].name}
            raise refusal_at(found.spot, cause, "names")
        total = found.totals[seat] if found.totals else 0
        lines.append(Line(who, total, found.places[seat] if found.places else 0))
    return Gist(found.record.date, frozenset(lines))


def _decide(row: Incoming, decisions: Decisions, plan: Plan) -> None:
    found, known = row.found, row.known
    if known is None or (decisions.again and not found.record.id):
        plan.to_store.append((found, None))
    elif known.deleted:
        plan.deleted_here += 1
    elif not row.changed:
        plan.already_here += 1
    else:
        usual = Verdict.LEAVE if known.edited else Verdict.CORRECT
        verdict = Verdict(decisions.verdicts.get(found.spot.key, usual))
        if verdict == Verdict.ADD and found.record.id:
            verdict = usual
        plan.changed.append(Changed(found, known, verdict))
        if verdict != Verdict.LEAVE:
            plan.to_store.append((found, known.entry_id if verdict == Verdict.CORRECT else None))


def _warn_of_lookalikes(rows: list[Incoming], known: list[Known], reading: Reading) -> None:
    taken = {row.known for row in rows}
    others = {match.now for match in known if match not in taken and not match.deleted}
    for row in rows:
        if row.known is None and row.gist in others:
            message = _("The league has a match just like this one, under another id.")
            reading.warn(message, row.found.spot)


def _warn_of_closed(season: Season, plan: Plan) -> None:
    message = _(
        "%(season)s is closed, and this file changes its standings. Its champion stays, unless"
        " you reopen the season and close it again."
    )
    for found, _replaces in plan.to_store:
        if (date := found.record.date) and season.first_day <= date < first_free_day(season):
            plan.reading.warn(message % {"season": season.name}, found.spot)


def _overlap(one: Span, other: Span) -> bool:
    return one.first_day <= other.last_day and other.first_day <= one.last_day


def _seasons(league: League | None, reading: Reading) -> list[Span]:
    """A season for each sheet. One that exists by that name is stretched to hold the sheet."""
    days = defaultdict(list)
    for found in reading.found:
        name = tidy(found.spot.sheet or "".join(reading.parts_read[:1]))[:NAME_LENGTH]
        if not name or found.record.date is None:
            message = _("Seasons need a workbook whose sheets have names and dates.")
            raise Unreadable(message, "seasons")
        days[name].append(found.record.date)
    spans = {
        name_key(season.name): Span(season.name, season.first_day, season.last_day)
        for season in (league.seasons.all() if league else [])
    }
    wanted = []
    for name, dates in days.items():
        old = spans.pop(name_key(name), None)
        dates += [old.first_day, old.last_day] if old else []
        span = Span(old.name if old else name, min(dates), max(dates))
        for other in spans.values():
            # Two that share the day on which one was closed may go on doing so.
            if _overlap(span, other) and not (old and _overlap(old, other)):
                message = _("The seasons %(one)s and %(other)s would overlap on %(day)s.")
                shared = day(max(span.first_day, other.first_day))
                names = {"one": name, "other": other.name, "day": shared}
                raise Unreadable(message % names, "seasons")
        spans[name_key(name)] = span
        wanted += [span] if span != old else []
    return wanted
