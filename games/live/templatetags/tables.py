from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django import template

from games.accounts.models import User
from games.live import handover
from games.live.models import Departure, Table
from games.live.scene import Sitter
from games.models import Match, Seat
from games.permissions import matches_listed_for

register = template.Library()

SHOWN_AT_HOME = 20


class OpenTable(NamedTuple):
    match: Match
    seats: list[Seat]
    in_turn: Seat | None
    my_turn: bool


@register.simple_tag
def open_tables(user: User) -> list[OpenTable]:
    """The user's unfinished tables, those waiting for their move first."""
    tables = (
        Table.objects.filter(match__in=matches_listed_for(user).filter(ended_at=None))
        .select_related("match")
        .prefetch_related("match__seats__player__merged_into")
        .order_by("-moved_at")
    )
    return in_order_of_turn(tables[:SHOWN_AT_HOME], user)


def in_order_of_turn(tables: Iterable[Table], user: User) -> list[OpenTable]:
    found = []
    for table in tables:
        seats, snapshot = list(table.match.seats.all()), table.snapshot
        mover = seats[snapshot["turn"]] if snapshot and not snapshot["end"] else None
        found.append(
            OpenTable(table.match, seats, mover, bool(mover and mover.holder_id == user.pk))
        )
    return sorted(found, key=lambda entry: not entry.my_turn)


@register.simple_tag
def device_owner(sitter: Sitter, sitters: Sequence[Sitter]) -> Sitter:
    """Of the seats on `sitter`'s device, the one whose player the device belongs to."""
    sharing = [other for other in sitters if other.holder_id == sitter.holder_id]
    return next((other for other in sharing if other.user_id == other.holder_id), sharing[0])


@register.simple_tag
def last_departure(match: Match, user: User) -> Departure | None:
    return handover.last_departure(match.pk, user)
