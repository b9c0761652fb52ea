"""The one calculation, for a single new result and for a whole history alike."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import QuerySet

from games.figures import share_of

from ..models import Entry, League
from .ratings import Skill, rate
from .tally import Finish, Tally


class Line(NamedTuple):
    player_id: int
    place: int
    total: float
    rounds_won: int


class Result(NamedTuple):
    entry_id: int
    day: datetime.date
    rated: bool
    lines: Sequence[Line]


def results_of(entries: QuerySet[Entry]) -> Iterator[Result]:
    """The results in order, read from the seats in one query."""
    seat_fields = [f"match__seats__{name}" for name in Line._fields]
    rows = entries.order_by("day", "position", "match__seats__number").values_list(
        "pk", "day", "match__rated", *seat_fields
    )
    for (entry_id, day, rated), seats in groupby(rows, itemgetter(0, 1, 2)):
        yield Result(entry_id, day, rated, [Line(*seat[3:]) for seat in seats])


class Ledger:
    """Skills by member, and tallies by season and member. Season None is all time."""

    def __init__(self, league: League, member_ids: dict[int, int]) -> None:
        self.league = league
        self.member_ids = member_ids
        self.seasons = list(league.seasons.all())
        self.skills: defaultdict[int, Skill] = defaultdict(Skill)
        self.tallies: defaultdict[tuple[int | None, int], Tally] = defaultdict(Tally)

    def add(self, result: Result) -> None:
        day = result.day.isoformat()
        places = [line.place for line in result.lines]
        totals = sorted(line.total for line in result.lines)
        # A computer is an opponent, but no member.
        seated = [
            (self.member_ids[line.player_id], line)
            for line in result.lines
            if line.player_id in self.member_ids
        ]
        if result.rated and len(seated) == len(places):
            rate([self.skills[member_id] for member_id, _line in seated], places, day)
        season = next((season for season in self.seasons if season.includes(result.day)), None)
        for member_id, line in seated:
            margin = line.total - totals[-2] if line.place == 1 else 0
            share = share_of(line.place, places)
            finish = Finish(
                result.entry_id, day, line.place, share, line.total, margin, line.rounds_won
            )
            skill = self.skills[member_id]
            self.tallies[None, member_id].add(finish, skill, self.league)
            if season:
                self.tallies[season.pk, member_id].add(finish, skill, season.scoring)
