"""The ways a member adds a match: a new pad or table, a bare result, or an earlier match."""

import datetime
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games import results
from games.accounts.links import held_ids, link_for
from games.accounts.models import Player, User
from games.engine.rules import Rules
from games.live.tables import open_table
from games.models import Match, Seat
from games.permissions import SCORE_ROLE, WATCH_ROLE, seats_of
from games.web.refusals import Refused
from scorepad.pad.matches import open_pads

from .. import history
from ..closed_seasons import check_day
from ..models import Entry, League, Member
from ..permissions import PLAY
from .editing import seat_players
from .entries import enter, enter_all, follow


class Given(NamedTuple):
    """A player's line in a match that is known only by its result."""

    player: Player
    total: float | None
    place: int | None


@transaction.atomic
def start(
    league: League,
    user: User,
    members: Sequence[Member],
    kind: str,
    day: datetime.date | None = None,
    *,
    rounds: int | None = None,
    **details: Any,
) -> Entry:
    """Open a pad or an online table with the league's rules. `details` are fields of Entry."""
    day = day or league.today()
    (match,) = open_matches(league, user, [members], kind, day, rounds)
    check_day(league, day, user, finished=False)
    return enter(league, match, **details)


def open_matches(
    league: League,
    user: User,
    tables: Sequence[Sequence[Member]],
    kind: str,
    day: datetime.date,
    rounds: int | None = None,
    *,
    rules: Rules | None = None,
) -> list[Match]:
    """One for each table, yet to be entered. The league's rules apply, unless others are given."""
    rules = rules or league.rules_lasting(rounds)
    seatings = [[member.player for member in table] for table in tables]
    check_players(league, user, [player for players in seatings for player in players])
    if kind == Match.Kind.PAPER:
        return open_pads(user, seatings, rules, day)
    matches = [
        open_table(user, rules, players=players, by_agreement=True).match for players in seatings
    ]
    for match in matches:
        match.played_on = day
    Match.objects.bulk_update(matches, ["played_on"])
    return matches


@transaction.atomic
def enter_result(
    league: League,
    user: User,
    day: datetime.date,
    lines: Sequence[Given],
    rounds: int | None = None,
    **details: Any,
) -> Entry:
    """`details` are other fields of Match."""
    players = [line.player for line in lines]
    check_players(league, user, players)
    (match,) = open_pads(user, [players], league.rules_lasting(rounds), day, **details)
    for seat, line in zip(match.seats.all(), lines, strict=True):
        Seat.objects.filter(pk=seat.pk).update(given_total=line.total, given_place=line.place)
    check_day(league, day, user, finished=True)
    results.settle(match, user)
    entry = enter(league, match)
    history.log(entry, "entered", user)
    return entry


def can_bring_in(user: User) -> QuerySet[Match]:
    """The pads that `user` scores and the online matches that they finished, in no league yet.

    Not one among strangers, who would be shown the league's names and notes.
    """
    scores = Q(created_by=user) | Q(pk__in=held_ids(user, Match, SCORE_ROLE))
    played = Q(created_by=user) | Q(pk__in=seats_of(user).values("match_id"))
    return Match.objects.filter(
        scores & Q(kind=Match.Kind.PAPER, stopped=False)
        | played & Q(kind=Match.Kind.ONLINE, status=Match.Status.FINISHED),
        entry=None,
    ).exclude(table__among_strangers=True)


def day_of(league: League, match: Match) -> datetime.date:
    """The day that a match from outside would count on."""
    is_online = match.kind == Match.Kind.ONLINE
    return league.day_of(match.ended_at) if is_online and match.ended_at else match.played_on


@transaction.atomic
def bring_in(league: League, user: User, match: Match, players: Sequence[Player]) -> Entry:
    """Count an earlier match, with these players in its seats. A computer keeps its own."""
    league.locked(match)
    check_players(league, user, [player for player in players if not player.bot])
    if not can_bring_in(user).filter(pk=match.pk).exists():
        raise Refused(_("That match is in a league already, or is not yours to add."))
    refuse_imported(league, match)
    check_day(league, day_of(league, match), user, finished=match.is_over)
    # Those who could see it under their old names still can.
    link_for(match, WATCH_ROLE).holders.add(*User.objects.filter(players__seats__match=match))
    seat_players(match, players)
    (entry,) = enter_all(league, [Entry(match=match)])
    follow(entry, match, user)
    history.log(entry, "brought_in", user)
    return entry


def refuse_imported(league: League, match: Match) -> None:
    if league.entries.filter(record_id=match.record_id, hidden=False).exists():
        raise Refused(_("This league already has that match, from an import."))


def check_players(league: League, user: User, players: Sequence[Player]) -> None:
    # Under the lock, so that no merge makes two of them one person meanwhile.
    league = league.locked()
    if not user.has_perm(PLAY, league):
        raise PermissionDenied
    current = Player.objects.filter(member__league=league, member__hidden=False).in_bulk(
        [player.pk for player in players]
    )
    if any(player.pk not in current for player in players):
        raise Refused(_("A match in a league takes only that league’s players."))
    results.check_distinct([current[player.pk] for player in players])
