"""A competition's games, tables and seats, as plain values."""

import datetime
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.web.text import digits

from ..models import Entry, Member, Sitting
from .brackets import through_from_each


@dataclass
class Seat:
    member: Member
    place: int | None = None
    total: float | None = None
    forfeited: bool = False
    # To the final, or in the final to the title.
    through: bool = False


@dataclass
class Table:
    sitting: Sitting
    number: int
    seats: list[Seat]
    # Its match. One that was stopped or deleted is none, and the table can be played again.
    entry: Entry | None
    # With no more players than this, there is nothing to play for.
    places_to_win: int
    # Whether it can still be started or changed.
    is_open: bool = False
    # For its QR code, if the reader may have that.
    path: str = ""

    @property
    def players(self) -> list[Member]:
        return [seat.member for seat in self.seats if not seat.forfeited]

    @property
    def is_under_way(self) -> bool:
        return self.entry is not None and not self.entry.finished

    @property
    def is_waiting(self) -> bool:
        return self.entry is None and len(self.players) > self.places_to_win

    @property
    def is_decided(self) -> bool:
        return self.sitting.started and not (self.is_waiting or self.is_under_way)

    @property
    def is_bye(self) -> bool:
        return self.entry is None and len(self.players) == len(self.seats) <= self.places_to_win

    @property
    def due(self) -> datetime.date | None:
        moved = self.sitting.moved.get(str(self.number))
        return datetime.date.fromisoformat(moved) if moved else self.sitting.due


@dataclass
class Game:
    sitting: Sitting
    tables: list[Table]

    @property
    def number(self) -> int:
        return self.sitting.number

    @property
    def title(self) -> str:
        if self.sitting.stage:
            return str(self.sitting.get_stage_display())
        return _("Game %(number)s") % {"number": digits(self.number)}

    @property
    def members(self) -> list[Member]:
        return [seat.member for table in self.tables for seat in table.seats]

    @property
    def is_decided(self) -> bool:
        return self.sitting.started and all(table.is_decided for table in self.tables)


def places_to_win(sitting: Sitting, table_size: int) -> int:
    """At each table: the seats in the final that a semi-final gives, or else first place."""
    is_semi = sitting.stage == Sitting.Stage.SEMI
    return through_from_each(len(sitting.tables), table_size) if is_semi else 1
