"""Setting up a championship, or a season of fixtures."""

import datetime
from collections.abc import Collection
from math import ceil
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine.cards import MIN_PLAYERS
from games.web import broadcast
from games.web.refusals import Refused
from games.web.text import day, digits

from ..models import League, Member, Night, Sitting
from .brackets import largest_cut
from .checks import check_ahead, check_room
from .searching import plan
from .seating import Tables, table_sizes

Schedule = list[tuple[datetime.date, Tables]]


@transaction.atomic
def open_championship(
    league: League, name: str, members: Collection[Member], *, games: int, cut: int, **choices: Any
) -> Night:
    """`games` are the qualifying ones. `choices` are other fields of Night."""
    night = _open(league, Night.Format.CHAMPIONSHIP, name, members, games=games, cut=cut, **choices)
    check_cut(cut, len(members), night.table_size)
    return night


def check_cut(cut: int, field: int, most: int) -> None:
    if cut > field:
        raise Refused(
            _("A cut of %(cut)s is larger than the field of %(field)s. Lower it, or tick more.")
            % {"cut": digits(cut), "field": digits(field)}
        )
    if cut > largest_cut(most):
        raise Refused(
            _("At tables of %(size)s, at most %(most)s can go through, or the final would not fit.")
            % {"size": digits(most), "most": digits(largest_cut(most))}
        )


def games_to_meet(people: int, most: int) -> int:
    """The fewest games in which everyone could meet everyone."""
    meetings = sum(size * (size - 1) for size in table_sizes(people, most))
    return ceil(people * (people - 1) / meetings)


def schedule(
    league: League,
    members: Collection[Member],
    most: int,
    first: datetime.date,
    last: datetime.date,
    games: int | None = None,
) -> Schedule:
    """Each game's day and tables, spread evenly. The search is too slow for a transaction."""
    _check_field(Night(format=Night.Format.FIXTURES), members)
    check_ahead(league, first)
    if last < first:
        raise Refused(_("The last game cannot be due before the first."))
    games = games or games_to_meet(len(members), most)
    span = (last - first).days
    if games > span + 1:
        raise Refused(
            _(
                "%(games)s games do not fit between %(first)s and %(last)s, as each needs a day of"
                " its own. Choose fewer games or a later day."
            )
            % {"games": digits(games), "first": day(first), "last": day(last)}
        )
    days = [first + datetime.timedelta(span * game // max(games - 1, 1)) for game in range(games)]
    return list(zip(days, plan(sorted(one.pk for one in members), games, most), strict=True))


@transaction.atomic
def open_fixtures(
    league: League, name: str, members: Collection[Member], games: Schedule, **choices: Any
) -> Night:
    """Every game is open from the start, and each table begins when its players like."""
    night = _open(league, Night.Format.FIXTURES, name, members, games=len(games), **choices)
    Sitting.objects.bulk_create(
        Sitting(night=night, number=number, tables=tables, due=due, started=True)
        for number, (due, tables) in enumerate(games, start=1)
    )
    return night


def _open(
    league: League, format: str, name: str, members: Collection[Member], **choices: Any
) -> Night:
    league.locked()
    night = Night(league=league, format=format, name=name, day=league.today(), **choices)
    _check_field(night, members)
    if league.members.active().filter(pk__in=[one.pk for one in members]).count() != len(members):
        raise Refused(_("Someone you ticked is not in this league."))
    night.save()
    night.present.set(members)
    broadcast.changed(league)
    return night


def _check_field(night: Night, members: Collection[Member]) -> None:
    if len(members) < MIN_PLAYERS:
        raise Refused(_("It takes two to play. Tick who takes part."))
    check_room(night, len(members))
