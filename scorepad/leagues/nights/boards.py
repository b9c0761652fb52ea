"""A competition laid out for its page."""

from collections.abc import Sequence
from itertools import combinations
from math import inf
from typing import NamedTuple

from django.contrib.contenttypes.models import ContentType

from games.accounts.links import link_for
from games.accounts.models import Link
from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.models import Match
from games.permissions import JOIN_ROLE, SCORE_ROLE

from ..models import Entry, Member, Night, Sitting
from . import values
from .planning import meetings_tonight, preview_of
from .state import State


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
    stage: str = ""


class Board(NamedTuple):
    """The games before any cut, in three lots."""

    # Being played, waiting to be played, or the latest.
    current: list[values.Game]
    ahead: list[values.Game]
    earlier: list[values.Game]
    # What the organiser would seat next: a stage, "game", or nothing.
    to_seat: str
    # Every game that was planned is decided, and only ending it will show the podium.
    is_played_out: bool


class Game(NamedTuple):
    number: int
    # Each with the path for its QR code, while it is being played and for those who may have it.
    tables: list[tuple[Entry, str]]


def preview(night: Night) -> Preview | None:
    sitting = preview_of(night)
    if sitting is None:
        return None
    waiting = {member.pk: member for member in State(night).present}
    met = meetings_tonight(night)
    tables = [
        PlannedTable(
            number,
            [waiting.pop(pk) for pk in table],
            0 if sitting.stage else sum(met[a][b] > 0 for a, b in combinations(table, 2)),
        )
        for number, table in enumerate(sitting.tables, start=1)
    ]
    return Preview(sitting.number, tables, list(waiting.values()), sitting.stage)


def lay_out(state: State) -> Board:
    night, all_games = state.night, [game for game in state.games if not game.sitting.stage]
    started = [game for game in all_games if game.sitting.started]
    if night.is_fixtures and not night.ended:
        unsettled = [game for game in started if not game.is_decided]
        first_due = next((game for game in unsettled if not _is_late(game, night)), None)
        current = [game for game in unsettled if not first_due or game.number <= first_due.number]
        ahead = unsettled[len(current) :]
    else:
        is_over = night.ended or state.bracket
        latest = [] if is_over else started[-1:]
        current = [
            game
            for game in reversed(started)
            if game in latest or any(table.is_under_way for table in game.tables)
        ]
        ahead = [game for game in all_games if not game.sitting.started]
    earlier = [game for game in reversed(started) if game not in current and game not in ahead]
    return Board(current, ahead, earlier, _to_seat(state), _is_played_out(state))


def add_ways_in(tables: Sequence[values.Table]) -> None:
    """Give each table that is being played the path for its QR code, in a few queries."""
    by_match = {
        (table.entry.match_id, _role_for(table.entry.match)): table
        for table in tables
        if table.entry
    }
    target_type = ContentType.objects.get_for_model(Match)
    links = Link.objects.filter(
        target_type=target_type, target_id__in=[pk for pk, _role in by_match], revoked=False
    )
    missing = by_match.keys() - set(links.values_list("target_id", "role"))
    Link.objects.bulk_create(
        [Link(target_type=target_type, target_id=pk, role=role) for pk, role in missing],
        ignore_conflicts=True,
    )
    for link in links:
        if table := by_match.get((link.target_id, link.role)):
            table.path = link.path


def _is_late(game: values.Game, night: Night) -> bool:
    return game.sitting.due is not None and game.sitting.due < night.league.today()


def _is_played_out(state: State) -> bool:
    night = state.night
    if night.ended or night.is_championship or len(state.games) < (night.games or inf):
        return False
    has_a_match = any(table.entry for table in state.tables)
    return has_a_match and all(game.is_decided for game in state.games)


def _to_seat(state: State) -> str:
    night = state.night
    is_seated = any(not game.sitting.started for game in state.games)
    if night.ended or night.is_fixtures or is_seated or state.stage(Sitting.Stage.FINAL):
        return ""
    if night.is_night or len(state.games) < (night.games or 0):
        return "game"
    fits_one_table = min(night.cut or 0, len(state.present)) <= night.table_size
    return Sitting.Stage.FINAL if state.bracket or fits_one_table else Sitting.Stage.SEMI


def games(night: Night, *, with_links: bool) -> list[Game]:
    """The started games, the latest first. For programs written against release 1.0.0."""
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
    """The table at which `member` is still playing. For programs written against release 1.0.0."""
    for entry, _path in game.tables:
        people = [seat.player.person for seat in entry.match.seats.all()]
        if member and member.player in people and not entry.match.is_over:
            return entry
    return None


def _way_in(match: Match) -> str:
    return link_for(match, _role_for(match)).path


def _role_for(match: Match) -> str:
    return SCORE_ROLE if match.kind == Match.Kind.PAPER else JOIN_ROLE
