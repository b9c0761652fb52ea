"""The preview of a night's next game: proposed by the app, and changed by hand."""

from collections import Counter, defaultdict
from collections.abc import Collection
from itertools import permutations

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine.cards import MIN_PLAYERS
from games.models import Seat
from games.web import broadcast
from games.web.refusals import Refused

from ..models import Member, Night, Sitting
from ..people.members import pin
from ..people.spellings import member_ids
from ..seasons import current_season
from ..standings.table import standings
from .planner import plan
from .seating import Friction, Tables, seat_in_order, table_sizes

RECENT_MATCHES = 100


def preview_of(night: Night) -> Sitting | None:
    """The seating that waits to be started, without anyone who has gone since."""
    sitting = night.sittings.filter(started=False).first()
    if sitting:
        here = {member.pk for member in night.present.active()}
        sitting.tables = [[pk for pk in table if pk in here] for table in sitting.tables]
    return sitting


def propose(night: Night) -> None:
    """Seat everyone who is here, in place of any earlier preview."""
    number = night.sittings.filter(started=True).count() + 1
    present = list(night.present.active())
    if len(present) < MIN_PLAYERS:
        raise Refused(_("It takes two to play. Tick who is here first."))
    people = [member.pk for member in present]
    pins = {member.pk: member.pinned_table for member in present if member.pinned_table}
    if night.method == Night.Method.STANDING:
        tables = seat_in_order(_by_standing(night, people), night.table_size, pins)
    else:
        played = [table for game in night.sittings.filter(started=True) for table in game.tables]
        earlier = _recent_tables(night)
        [tables] = plan(people, 1, night.table_size, played=played, earlier=earlier, pins=pins)
    # The search is too slow to hold the lock for, so what it began from is checked here.
    with transaction.atomic():
        check_open(night)
        if night.sittings.filter(started=True).count() + 1 != number:
            raise Refused(_("That game has started, so its seating cannot be changed."))
        if set(night.present.active()) != set(present):
            raise Refused(_("Someone has just come or gone. Try again."))
        night.sittings.update_or_create(number=number, defaults={"tables": tables})
        broadcast.changed(night.league)


def fit_in(night: Night, arrivals: Collection[int]) -> None:
    """Keep the preview if the tables can stay even, and else propose a new one."""
    sitting = preview_of(night)
    if sitting is None:
        return
    if night.present.active().count() < MIN_PLAYERS:
        sitting.delete()
        return
    for pk in arrivals:
        min(sitting.tables, key=len).append(pk)
    sizes = sorted(map(len, sitting.tables), reverse=True)
    pinned = Member.objects.filter(pk__in=arrivals).exclude(pinned_table=None).exists()
    if not pinned and sizes == table_sizes(sum(sizes), night.table_size):
        sitting.save()
    else:
        propose(night)


@transaction.atomic
def move(night: Night, people: Collection[int], number: int | None) -> None:
    """Put people at the table with this number, which may be a new one, or out for None."""
    sitting = _editable(night, people)
    tables: Tables = [[pk for pk in table if pk not in people] for table in [*sitting.tables, []]]
    if number is not None:
        tables[min(max(number, 1), len(tables)) - 1] += people
    while len(tables) > 1 and not tables[-1]:
        tables.pop()
    _save(sitting, tables)


@transaction.atomic
def swap(night: Night, people: Collection[int]) -> None:
    sitting = _editable(night, people)
    if len(people) != 2:
        raise Refused(_("Tick exactly two people to swap."))
    one, other = people
    partner = {one: other, other: one}
    _save(sitting, [[partner.get(pk, pk) for pk in table] for table in sitting.tables])


@transaction.atomic
def toggle_pins(night: Night, people: Collection[int]) -> None:
    """Keep people at the table where they are now, in every game, or free them again."""
    sitting = _editable(night, people)
    numbers = {pk: number for number, table in enumerate(sitting.tables, start=1) for pk in table}
    for member in night.present.filter(pk__in=people):
        here = numbers.get(member.pk)
        pin(member, None if member.pinned_table == here else here)
    broadcast.changed(night.league)


def meetings_tonight(night: Night) -> Friction:
    met: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for sitting in night.sittings.filter(started=True):
        for table in sitting.tables:
            for one, other in permutations(table, 2):
                met[one][other] += 1
    return met


def check_open(night: Night) -> None:
    """Take the league's lock, which every write to a night holds."""
    night.league.locked()
    night.refresh_from_db(fields=["ended"])
    if night.ended:
        raise Refused(_("This club night has ended."))


def _editable(night: Night, people: Collection[int]) -> Sitting:
    check_open(night)
    sitting = preview_of(night)
    if sitting is None:
        raise Refused(_("That game has started, so its seating cannot be changed."))
    if not people:
        raise Refused(_("Tick someone first."))
    if night.present.active().filter(pk__in=people).count() != len(people):
        raise Refused(_("Someone you ticked is no longer here."))
    return sitting


def _save(sitting: Sitting, tables: Tables) -> None:
    sitting.tables = tables
    sitting.save(update_fields=["tables"])
    broadcast.changed(sitting.night.league)


def _by_standing(night: Night, people: list[int]) -> list[int]:
    rows = (
        standings(night.league, current_season(night.league)).rows or standings(night.league).rows
    )
    places = {row.member.pk: row.place for row in rows}
    return sorted(people, key=lambda pk: places.get(pk, len(rows) + 1))


def _recent_tables(night: Night) -> Tables:
    people = member_ids(night.league)
    recent = night.league.entries.counted().reverse()[:RECENT_MATCHES].values("match")
    by_match = defaultdict(list)
    for match_id, player_id in Seat.objects.filter(match__in=recent).values_list("match", "player"):
        by_match[match_id].append(people.get(player_id, 0))
    return list(by_match.values())
