"""The preview of a competition's next game: proposed by the app, and changed by hand."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from itertools import pairwise, permutations

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.models import Seat
from games.web import broadcast
from games.web.refusals import Refused

from ..models import Member, Night, Sitting
from ..people.members import pin
from ..people.spellings import member_ids
from ..seasons import current_season
from ..standings.table import standings
from .checks import check_open as check_open
from .checks import check_two_here
from .knockout import seat_stage
from .searching import plan
from .seating import Tables, seat_in_order, table_sizes
from .state import State

RECENT_MATCHES = 100


def preview_of(night: Night) -> Sitting | None:
    """The seating that waits to be started, without anyone who has gone since."""
    sitting = night.sittings.filter(started=False).first()
    if sitting:
        state = State(night)
        waiting = set(state.present)
        for table in sitting.tables:
            here = [member for member in state.people(table) if member in waiting]
            waiting.difference_update(here)
            table[:] = [member.pk for member in here]
    return sitting


def propose(night: Night, *, ahead: bool = True) -> None:
    """Seat everyone who is here, in place of any earlier preview.

    If the number of games is known, `ahead` plans the later ones too. That search is too slow
    for a transaction.
    """
    if night.planned or night.is_fixtures:
        raise Refused(
            _("There is no game to seat yet.")
            if night.planned
            else _("These games are all seated.")
        )
    started = list(night.sittings.filter(started=True))
    left = (night.games or 0) - len(started)
    if night.is_championship and left <= 0:
        seat_stage(night)
        return
    present = list(night.present.active())
    check_two_here(len(present))
    played = [table for sitting in started for table in sitting.tables]
    games = _seatings(night, present, played, max(left, 1) if ahead else 1)
    # The search is too slow to hold the lock for, so what it began from is checked here.
    with transaction.atomic():
        planned_for = night.games
        check_open(night)
        if night.sittings.filter(started=True).count() != len(started):
            raise Refused(_("That game has started, so its seating cannot be changed."))
        if set(night.present.active()) != set(present) or night.games != planned_for:
            raise Refused(_("Someone has just come or gone. Try again."))
        night.sittings.filter(started=False).delete()
        Sitting.objects.bulk_create(
            Sitting(night=night, number=number, tables=tables)
            for number, tables in enumerate(games, start=len(started) + 1)
        )
        broadcast.changed(night.league)


def fit_in(night: Night, arrivals: Collection[int]) -> None:
    """Keep a preview that was made by hand, or whose tables can stay even. Else propose anew."""
    sitting = preview_of(night)
    if sitting is None or sitting.stage:
        return
    drop_later(sitting)
    if night.present.active().count() < MIN_PLAYERS:
        sitting.delete()
        return
    sitting.tables = [[pk for pk in table if pk not in arrivals] for table in sitting.tables]
    for pk in arrivals:
        smallest = min(sitting.tables, key=lambda table: (not table, len(table)))
        if len(smallest) < MAX_PLAYERS or not sitting.by_hand:
            smallest.append(pk)
    sizes = sorted(map(len, sitting.tables), reverse=True)
    pinned = Member.objects.filter(pk__in=arrivals).exclude(pinned_table=None).exists()
    if sitting.by_hand or (not pinned and sizes == table_sizes(sum(sizes), night.table_size)):
        sitting.save()
    else:
        propose(night, ahead=False)


def drop_later(sitting: Sitting) -> None:
    """The games that were planned to follow this one, which no longer suit it."""
    sitting.night.sittings.filter(started=False, number__gt=sitting.number).delete()


@transaction.atomic
def move(night: Night, people: Collection[int], number: int | None) -> None:
    """Put people at the table with this number, which may be a new one, or out for None."""
    sitting = _editable(night, people)
    if sitting.stage:
        raise Refused(_("After the cut, two people can only be swapped."))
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
    drop_later(sitting)
    broadcast.changed(night.league)


def meetings_tonight(night: Night) -> Mapping[int, Counter[int]]:
    met: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for sitting in night.sittings.filter(started=True):
        for table in sitting.tables:
            for one, other in permutations(table, 2):
                met[one][other] += 1
    return met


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
    sitting.tables, sitting.by_hand = tables, True
    sitting.save(update_fields=["tables", "by_hand"])
    drop_later(sitting)
    broadcast.changed(sitting.night.league)


def _seatings(night: Night, present: list[Member], played: Tables, games: int) -> list[Tables]:
    people = [member.pk for member in present]
    pins = {member.pk: member.pinned_table for member in present if member.pinned_table}
    if night.method == Night.Method.MIX:
        earlier = _recent_tables(night)
        return plan(people, games, night.table_size, played=played, earlier=earlier, pins=pins)
    tables = seat_in_order(_by_standing(night, people, bool(played)), night.table_size, pins)
    return [_freshen(tables, played, pins)]


def _by_standing(night: Night, people: list[int], has_begun: bool) -> list[int]:
    league = night.league
    if night.is_championship and has_begun:
        places = {line.member.pk: line.place for line in State(night).standings}
    else:
        rows = standings(league, current_season(league)).rows or standings(league).rows
        places = {row.member.pk: row.place for row in rows}
    return sorted(people, key=lambda pk: places.get(pk, len(places) + 1))


def _freshen(tables: Tables, played: Tables, pins: Collection[int]) -> Tables:
    """Where a table would be the same again, the nearest neighbours across its edge swap."""
    seen = {frozenset(table) for table in played}
    for upper, lower in pairwise(tables):
        if not seen & {frozenset(upper), frozenset(lower)}:
            continue
        swaps = sorted(
            (len(upper) - i + j, i, j)
            for i in range(len(upper))
            for j in range(len(lower))
            if upper[i] not in pins and lower[j] not in pins
        )
        for _distance, i, j in swaps:
            pair = {upper[i], lower[j]}
            if not seen & {frozenset(pair.symmetric_difference(one)) for one in (upper, lower)}:
                upper[i], lower[j] = lower[j], upper[i]
                break
    return tables


def _recent_tables(night: Night) -> Tables:
    people = member_ids(night.league)
    recent = night.league.entries.counted().reverse()[:RECENT_MATCHES].values("match")
    by_match = defaultdict(list)
    for match_id, player_id in Seat.objects.filter(match__in=recent).values_list("match", "player"):
        by_match[match_id].append(people.get(player_id, 0))
    return list(by_match.values())
