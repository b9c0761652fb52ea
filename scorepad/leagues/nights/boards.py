"""A club night laid out for its page."""

from itertools import combinations
from typing import NamedTuple

from games.accounts.links import link_for
from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.live.seating import JOIN_ROLE
from games.models import Match
from games.permissions import SCORE_ROLE

from ..models import Entry, Member, Night
from .planning import meetings_tonight, preview_of


class PlannedTable(NamedTuple):
    number: int
    members: list[Member]
    # Pairs who have already met tonight.
    repeats: int

    @property
    def is_playable(self) -> bool:
        return not self.members or MIN_PLAYERS <= len(self.members) <= MAX_PLAYERS


class Preview(NamedTuple):
    number: int
    tables: list[PlannedTable]
    sitting_out: list[Member]


class Game(NamedTuple):
    number: int
    # Each with the path for its QR code, while it is being played and for those who may have it.
    tables: list[tuple[Entry, str]]


def preview(night: Night) -> Preview | None:
    sitting = preview_of(night)
    if sitting is None:
        return None
    waiting = {member.pk: member for member in night.present.active()}
    met = meetings_tonight(night)
    tables = [
        PlannedTable(
            number,
            [waiting.pop(pk) for pk in table],
            sum(met[one][other] > 0 for one, other in combinations(table, 2)),
        )
        for number, table in enumerate(sitting.tables, start=1)
    ]
    return Preview(sitting.number, tables, list(waiting.values()))


def games(night: Night, *, with_links: bool) -> list[Game]:
    """The games that were started, the latest first."""
    entries = (
        night.league.entries.listed()
        .filter(sitting__night=night)
        .with_seats()
        .select_related("sitting")
    )
    by_number: dict[int, list[tuple[Entry, str]]] = {}
    for entry in entries.order_by("-sitting__number", "table_number"):
        path = _way_in(entry.match) if with_links and not entry.match.is_over else ""
        by_number.setdefault(entry.sitting.number if entry.sitting else 0, []).append((entry, path))
    return [Game(number, tables) for number, tables in by_number.items()]


def table_of(member: Member | None, game: Game) -> Entry | None:
    """The table at which `member` is still playing this game."""
    for entry, _path in game.tables:
        people = [seat.player.person for seat in entry.match.seats.all()]
        if member and member.player in people and not entry.match.is_over:
            return entry
    return None


def _way_in(match: Match) -> str:
    return link_for(match, SCORE_ROLE if match.kind == Match.Kind.PAPER else JOIN_ROLE).path
