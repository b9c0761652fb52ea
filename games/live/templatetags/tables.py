from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django import template
from django.utils.translation import gettext as _

from games.accounts.models import Player, User
from games.live import handover
from games.live.models import Departure, Opening, Table
from games.live.scene import Sitter
from games.models import Match, Seat
from games.permissions import matches_listed_for
from games.web.text import isolate

register = template.Library()

SHOWN_AT_HOME = 20


class OpenTable(NamedTuple):
    match: Match
    seats: list[Seat]
    in_turn: Seat | None
    my_turn: bool
    opening: str = ""
    challenged: Player | None = None

    @property
    def status(self) -> str:
        """Where it stands, when it is nobody's turn."""
        if self.opening == Opening.SEARCH:
            return _("Back to your search")
        if self.challenged:
            name = {"name": isolate(self.challenged)}
            if self.opening == Opening.CHALLENGE:
                return _("You have challenged %(name)s") % name
            return _("%(name)s cannot play just now.") % name
        return self.match.get_status_display()


@register.simple_tag
def open_tables(user: User) -> list[OpenTable]:
    """The user's unfinished tables, those waiting for their move first."""
    tables = (
        Table.objects.filter(match__in=matches_listed_for(user).filter(ended_at=None))
        .select_related("match", "challenged")
        .prefetch_related("match__seats__player__merged_into")
        .order_by("-moved_at")
    )
    return in_order_of_turn(tables[:SHOWN_AT_HOME], user)


def in_order_of_turn(tables: Iterable[Table], user: User) -> list[OpenTable]:
    found = []
    for table in tables:
        seats, snapshot = list(table.match.seats.all()), table.snapshot
        mover = seats[snapshot["turn"]] if snapshot and not snapshot["end"] else None
        my_turn = bool(mover and mover.holder_id == user.pk)
        lobby = ("", None) if snapshot else (table.opening, table.challenged)
        found.append(OpenTable(table.match, seats, mover, my_turn, *lobby))
    return sorted(found, key=lambda entry: not entry.my_turn)


@register.simple_tag
def device_owner(sitter: Sitter, sitters: Sequence[Sitter]) -> Sitter:
    """Of the seats on `sitter`'s device, the one whose player the device belongs to."""
    sharing = [other for other in sitters if other.holder_id == sitter.holder_id]
    return next((other for other in sharing if other.user_id == other.holder_id), sharing[0])


@register.simple_tag
def last_departure(match: Match, user: User) -> Departure | None:
    return handover.last_departure(match.pk, user)
