"""The standings as data: stored tallies, put in order."""

from dataclasses import dataclass
from math import ceil

from dateutil.relativedelta import relativedelta

from ..models import League, Member, Ranking, Season
from ..models.league import Scoring
from .cache import freshen
from .order import places_of
from .tally import Merit, Tally


@dataclass(frozen=True)
class Row:
    member: Member
    tally: Tally
    # The figure that ranks.
    score: float
    # Those who are not ranked have the places after those who are.
    place: int
    ranked: bool
    retired: bool
    # Places gained on the latest day of play. None for someone who was not ranked before it.
    movement: int | None
    # Has not played for as long as the league allows, and so is not ranked for all time.
    inactive: bool = False


@dataclass(frozen=True)
class Table:
    season: Season | None
    scoring: Scoring
    # The matches that it takes to be ranked now.
    minimum: int
    rows: list[Row]

    @property
    def leaders(self) -> list[Row]:
        return [row for row in self.rows if row.ranked and row.place == 1]


def standings(league: League, season: Season | None = None) -> Table:
    """Everyone who has played in the season, or at any time, best first."""
    freshen(league)
    scoring = season if season and season.closed else league
    is_over = season is not None and season.is_over
    stored = league.standings.filter(season=season).select_related("member__player")
    tallies = {row.member: Tally(**row.tally) for row in stored}
    # Retiring leaves the seasons that are over as they were.
    retired = {member for member in tallies if member.retired and not is_over}
    merits = {member: tally.merit(scoring) for member, tally in tallies.items()}
    inactive = set() if season else _inactive(league, tallies) - retired
    now = _Order(merits, retired, inactive, scoring, is_over)
    before = _Order(_before_latest_day(tallies, merits), retired, inactive, scoring, is_over)
    rows = [
        Row(
            member=member,
            tally=tallies[member],
            score=merits[member].score,
            place=place,
            ranked=member in now.ranked,
            retired=member in retired,
            movement=before.places[member] - place
            if member in now.ranked and member in before.ranked
            else None,
            inactive=member in inactive,
        )
        for member, place in now.places.items()
    ]
    return Table(season, scoring, now.minimum, rows)


class _Order:
    def __init__(
        self,
        merits: dict[Member, Merit],
        retired: set[Member],
        inactive: set[Member],
        scoring: Scoring,
        is_over: bool,
    ) -> None:
        away = retired | inactive
        active = {member: merit for member, merit in merits.items() if member not in away}
        most_played = max((merit.played for merit in active.values()), default=0)
        self.minimum = scoring.minimum
        if not is_over or most_played < scoring.minimum:
            self.minimum = min(scoring.minimum, ceil(most_played / 2))
        self.ranked = {
            member
            for member, merit in active.items()
            if merit.played >= self.minimum and (scoring.ranking != Ranking.RATING or merit.score)
        }
        self.places: dict[Member, int] = {}
        unranked = active.keys() - self.ranked
        for part in (self.ranked, unranked, merits.keys() & inactive, merits.keys() & retired):
            by_id = {member.pk: member for member in sorted(part, key=lambda member: member.key)}
            places = places_of({pk: merits[one] for pk, one in by_id.items()}, scoring.tie_breaks)
            above = len(self.places)
            self.places |= {by_id[pk]: above + place for pk, place in places.items()}


def _inactive(league: League, tallies: dict[Member, Tally]) -> set[Member]:
    if not league.inactive_after:
        return set()
    since = (league.today() - relativedelta(months=league.inactive_after)).isoformat()
    return {member for member, tally in tallies.items() if tally.last_day < since}


def _before_latest_day(
    tallies: dict[Member, Tally], merits: dict[Member, Merit]
) -> dict[Member, Merit]:
    latest = max((tally.last_day for tally in tallies.values()), default="")
    before = {}
    for member, tally in tallies.items():
        if tally.last_day != latest:
            before[member] = merits[member]
        elif tally.earlier:
            before[member] = Merit(*tally.earlier)
    return before
