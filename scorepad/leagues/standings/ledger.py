"""The one calculation, for a single new result and for a whole history alike."""

import datetime
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.db.models import Count, QuerySet, Sum

from games.figures import share_of
from games.models import RoundScore

from ..models import Entry, League, Season
from ..models.league import Scoring
from ..people.spellings import member_ids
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
    position: int = 0


# By the ids of an entry and a player: the value left in hand, and the number of rounds.
Hands = Mapping[tuple[int, int], tuple[int, int]]


def results_of(entries: QuerySet[Entry]) -> Iterator[Result]:
    """The results in order, read from the seats in one query."""
    seat_fields = [f"match__seats__{name}" for name in Line._fields]
    rows = entries.order_by("day", "position", "match__seats__number").values_list(
        "pk", "day", "match__rated", "position", *seat_fields
    )
    for (entry_id, day, rated, position), seats in groupby(rows, itemgetter(0, 1, 2, 3)):
        yield Result(entry_id, day, rated, [Line(*seat[4:]) for seat in seats], position)


def hands_in(entries: QuerySet[Entry], *scorings: Scoring) -> Hands:
    """Nothing is read unless one of the scorings asks what was left in hand."""
    if not any(scoring.weighs_hands for scoring in scorings):
        return {}
    scores = RoundScore.objects.filter(round__counts=True, round__match__entry__in=entries)
    sums = scores.values_list("round__match__entry", "seat__player").order_by()
    return {
        (entry_id, player_id): (left, rounds)
        for entry_id, player_id, left, rounds in sums.annotate(Sum("left"), Count("pk"))
    }


def finishes_in(result: Result, people: Mapping[int, int], hands: Hands) -> dict[int, Finish]:
    """By member id. A computer is an opponent, but no member."""
    day = result.day.isoformat()
    places = [line.place for line in result.lines]
    totals = sorted(line.total for line in result.lines)
    seated = {people[line.player_id]: line for line in result.lines if line.player_id in people}
    rivals = {member_id: line.place for member_id, line in seated.items()}
    finishes = {}
    for member_id, (player_id, place, total, rounds_won) in seated.items():
        share, margin = share_of(place, places), total - totals[-2] if place == 1 else 0
        left, rounds = hands.get((result.entry_id, player_id), (0, 0))
        finishes[member_id] = Finish(
            result.entry_id, day, place, share, total, margin, rounds_won, left, rounds, rivals
        )
    return finishes


def tallies_of(league: League, entries: QuerySet[Entry], scoring: Scoring) -> dict[int, Tally]:
    """By member id, for these finished matches alone. They have no ratings."""
    people, hands = member_ids(league), hands_in(entries, scoring)
    tallies: defaultdict[int, Tally] = defaultdict(Tally)
    for result in results_of(entries):
        for member_id, finish in finishes_in(result, people, hands).items():
            tallies[member_id].add(finish, Skill(), scoring)
    return dict(tallies)


class Ledger:
    """Skills by member, and tallies by season and member. Season None is all time."""

    def __init__(self, league: League, member_ids: dict[int, int]) -> None:
        self.league = league
        self.member_ids = member_ids
        self.seasons = list(league.seasons.all())
        self.hands: Hands = {}
        self.skills: defaultdict[int, Skill] = defaultdict(Skill)
        self.tallies: defaultdict[tuple[int | None, int], Tally] = defaultdict(Tally)

    def read_hands(self, entries: QuerySet[Entry]) -> None:
        self.hands = hands_in(entries, self.league, *(season.scoring for season in self.seasons))

    def season_of(self, result: Result) -> Season | None:
        return next((one for one in self.seasons if one.holds(result.day, result.position)), None)

    def add(self, result: Result) -> None:
        finishes = finishes_in(result, self.member_ids, self.hands)
        if result.rated and len(finishes) == len(result.lines):
            places = [finish.place for finish in finishes.values()]
            rate([self.skills[member_id] for member_id in finishes], places, result.day.isoformat())
        season = self.season_of(result)
        for member_id, finish in finishes.items():
            skill = self.skills[member_id]
            self.tallies[None, member_id].add(finish, skill, self.league)
            if season:
                self.tallies[season.pk, member_id].add(finish, skill, season.scoring)
