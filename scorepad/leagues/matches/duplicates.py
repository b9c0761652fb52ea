"""Noticing that two people may have entered the same match."""

import datetime
from collections.abc import Iterable, Sequence

from games.accounts.models import Player
from games.models import Match, Seat

from ..models import Entry, League
from ..people.spellings import member_ids

A_DAY = datetime.timedelta(days=1)

# The id of a player, with their total and place.
Line = tuple[int, float, int | None]


def lines_of(seats: Iterable[Seat]) -> list[Line]:
    return [(seat.player_id, seat.total, seat.place) for seat in seats]


def _lines_in(entry: Entry) -> list[Line]:
    return [tuple(seat[:3]) for seat in entry.outcome["seats"]]


def same_result(
    league: League, day: datetime.date, lines: list[Line], besides: Entry | None = None
) -> Entry | None:
    """A counted match within a day, in which the same people had the same totals and places."""
    nearby = league.entries.counted().filter(day__range=(day - A_DAY, day + A_DAY))
    for entry in nearby.exclude(pk=besides.pk if besides else 0):
        if _are_alike(league, lines, _lines_in(entry)):
            return entry
    return None


def _are_alike(league: League, one: list[Line], other: list[Line]) -> bool:
    if {line[1:] for line in one} != {line[1:] for line in other}:
        return False
    people = member_ids(league)
    first, second = ({(people.get(pk), *rest) for pk, *rest in lines} for lines in (one, other))
    return first == second


def same_table(league: League, player_ids: Iterable[int]) -> Entry | None:
    """A match between the same people, from today or yesterday, that is still going on."""
    people = member_ids(league)
    wanted = {people.get(player_id) for player_id in player_ids}
    for entry in league.entries.under_way().filter(day__gte=league.today() - A_DAY).with_seats():
        if {people.get(seat.player_id) for seat in entry.match.seats.all()} == wanted:
            return entry
    return None


def twin_of(league: League, match: Match, players: Sequence[Player]) -> Entry | None:
    """What a match from outside would seem to repeat, with these players in its seats."""
    if not match.is_over:
        return same_table(league, [player.pk for player in players])
    seats = zip(players, match.seats.all(), strict=True)
    return same_result(
        league, match.played_on, [(player.pk, seat.total, seat.place) for player, seat in seats]
    )


def suspected_twin(entry: Entry) -> Entry | None:
    """The match that a paper match seems to repeat, until someone says that it does not."""
    if not entry.counts or entry.imported or entry.match.kind != Match.Kind.PAPER:
        return None
    twin = same_result(entry.league, entry.day, _lines_in(entry), besides=entry)
    if twin is None or twin.position > entry.position:
        return None
    return None if entry.changes.filter(action="confirmed").exists() else twin
