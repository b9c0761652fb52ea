"""One table of a game that has started: playing it, moving it, substitutes and forfeits."""

import datetime
from collections.abc import Mapping, Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.web import broadcast
from games.web.refusals import Refused

from ..matches.entries import enter_all
from ..matches.starting import open_matches
from ..models import Entry, Member, Night, Sitting
from ..permissions import ORGANISE
from .checks import check_ahead, check_open, check_room
from .knockout import check_settled
from .state import State
from .values import Table


def find(state: State, game: int, number: int) -> Table:
    for table in state.tables:
        if (table.sitting.number, table.number) == (game, number):
            return table
    raise Http404


def open_at_tables(
    night: Night, sitting: Sitting, user: User, tables: Mapping[int, Sequence[Member]]
) -> list[Entry]:
    """A match for each table, by its number. The caller holds the league, and announces it."""
    league, seated = night.league, list(tables.values())
    matches = open_matches(league, user, seated, night.kind, league.today(), rules=night.rules)
    entries = [
        Entry(match=match, sitting=sitting, table_number=number, excluded=not night.counts)
        for number, match in zip(tables, matches, strict=True)
    ]
    return enter_all(league, entries)


@transaction.atomic
def start(night: Night, game: int, number: int, user: User) -> Entry:
    """Open the table's match. Whoever taps second gets the same one."""
    check_open(night)
    state = State(night)
    table = find(state, game, number)
    if table.entry:
        return table.entry
    is_seated = any(member.player.user_id == user.pk for member in table.players)
    if not is_seated and not user.has_perm(ORGANISE, night.league):
        raise PermissionDenied(_("Only its players or an organiser can start this match."))
    _check_unplayed(table)
    if not table.is_waiting:
        raise Refused(_("Too few players are left at this table, so there is nothing to play."))
    if table.sitting.stage:
        check_settled(state)
    record_absences(table)
    (entry,) = open_at_tables(night, table.sitting, user, {number: table.players})
    broadcast.changed(night.league)
    return entry


def record_absences(table: Table) -> None:
    """Whoever has withdrawn forfeits a table for good once it is played, or can no longer be."""
    sitting = table.sitting
    absent = {seat.member.pk for seat in table.seats if seat.forfeited}
    if not absent.issubset(sitting.forfeits):
        sitting.forfeits = sorted({*sitting.forfeits, *absent})
        sitting.save(update_fields=["forfeits"])


@transaction.atomic
def move(night: Night, game: int, number: int, due: datetime.date) -> None:
    _state, table = _unplayed(night, game, number)
    check_ahead(night.league, due)
    table.sitting.moved[str(number)] = due.isoformat()
    table.sitting.save(update_fields=["moved"])


@transaction.atomic
def set_forfeit(night: Night, game: int, number: int, member: Member, forfeits: bool) -> None:
    state, table = _unplayed(night, game, number)
    _check_seated(table, member)
    if not forfeits and member not in state.present:
        raise Refused(_("%(name)s has withdrawn. Enter them again first.") % {"name": member.name})
    others = [one.pk for one in state.people(table.sitting.forfeits) if one != member]
    table.sitting.forfeits = [*others, member.pk] if forfeits else others
    table.sitting.save(update_fields=["forfeits"])


@transaction.atomic
def substitute(
    night: Night, game: int, number: int, leaving: Member, coming: Member, *, for_good: bool = False
) -> None:
    """Someone who is at another table of that game changes places with the one who leaves."""
    state, table = _unplayed(night, game, number)
    _check_seated(table, leaving)
    if table.sitting.stage:
        raise Refused(_("Seats after the cut are earned, so nobody can stand in."))
    if any(seat.member == coming for seat in table.seats):
        raise Refused(_("%(name)s is at this table already.") % {"name": coming.name})
    check_room(night, len({*state.present, coming}))
    tables = [table]
    if for_good:
        tables += [
            later
            for later in state.tables
            if later.sitting.number > game and later.entry is None
            if any(seat.member == leaving for seat in later.seats)
        ]
    for each in tables:
        _exchange(state, each.sitting, leaving, coming)
    night.present.add(coming)


def _exchange(state: State, sitting: Sitting, leaving: Member, coming: Member) -> None:
    for other in state.tables:
        if other.sitting != sitting or not other.entry:
            continue
        if coming in [*state.people(sitting.tables[other.number - 1]), *other.players]:
            raise Refused(_("%(name)s already has a match in that game.") % {"name": coming.name})
    partner = {leaving: coming, coming: leaving}
    sitting.tables = [
        [partner.get(member, member).pk for member in state.people(ids)] for ids in sitting.tables
    ]
    sitting.forfeits = [one.pk for one in state.people(sitting.forfeits) if one not in partner]
    sitting.save(update_fields=["tables", "forfeits"])


def _unplayed(night: Night, game: int, number: int) -> tuple[State, Table]:
    check_open(night)
    state = State(night)
    table = find(state, game, number)
    _check_unplayed(table)
    broadcast.changed(night.league)
    return state, table


def _check_unplayed(table: Table) -> None:
    if table.entry:
        raise Refused(_("That match has begun. Stop or delete it first."))
    if not table.is_open:
        raise Refused(_("The next stage has begun, so this game is closed."))


def _check_seated(table: Table, member: Member) -> None:
    if all(seat.member != member for seat in table.seats):
        raise Refused(_("%(name)s is no longer at this table.") % {"name": member.name})
