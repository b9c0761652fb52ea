"""A table at one version, hidden cards included. It stays on the server, out of all templates."""

from dataclasses import dataclass, replace
from threading import Lock

from django.db.models import Exists, OuterRef

from games.accounts.models import Level, player_label
from games.engine.rules import Rules
from games.engine.state import State
from games.engine.view import SeatView, view_for
from games.models import Match
from games.push.models import Device

from .models import Chair, Table
from .snapshot import Snapshot

# Good enough not to ruin an absent player's match, and too weak to be worth leaving for.
STAND_IN_LEVEL = Level.CASUAL
SCENES_KEPT = 4096


@dataclass(frozen=True, slots=True)
class Sitter:
    """One seat, with nothing secret in it."""

    number: int
    seat_id: int
    player_id: int
    stored_name: str
    bot: str
    holder_id: int | None
    first_holder_id: int | None
    present: bool
    total: int
    stand_in: bool
    timeouts: int
    turns_timed_out: int
    was_stood_in: bool
    seen_round: int
    hints_used: int
    agrees: bool
    mail_language: str
    # Whose name it is, which need not be whose device plays it.
    user_id: int | None = None
    face: str = ""
    program: bool = False
    # Whether its holder can be notified, and has the table on a screen.
    has_device: bool = False
    looking: bool = False

    @property
    def name(self) -> str:
        return player_label(self.stored_name, self.bot)

    @property
    def level(self) -> str:
        """The computer that moves for this seat now, if one does."""
        return self.bot or (str(STAND_IN_LEVEL) if self.stand_in else "")

    @property
    def attends(self) -> bool:
        """A program has no socket, so it counts as there until its clock says otherwise."""
        return self.present or self.program

    @property
    def unclaimed(self) -> bool:
        return not self.bot and self.holder_id is None


# Compared by identity, so that what is rendered from one scene can be shared between its pages.
@dataclass(frozen=True, slots=True, eq=False)
class Scene:
    table: Table
    slug: str
    status: str
    rules: Rules
    sitters: tuple[Sitter, ...]
    present: frozenset[int]
    snapshot: Snapshot | None

    @property
    def waiting(self) -> bool:
        return self.status == Match.Status.WAITING

    @property
    def playing(self) -> bool:
        return self.status == Match.Status.PLAYING

    @property
    def state(self) -> State | None:
        """The round in play; None before, between and after the rounds."""
        if self.playing and self.snapshot and not self.snapshot.state.end:
            return self.snapshot.state
        return None

    @property
    def between_rounds(self) -> bool:
        return self.playing and self.state is None

    @property
    def finished_rounds(self) -> int:
        return self.snapshot.number - (not self.snapshot.state.end) if self.snapshot else 0

    @property
    def in_turn(self) -> Sitter | None:
        return self.sitters[self.state.turn] if self.state else None

    @property
    def deserted(self) -> bool:
        """No person is left, so computers and clocks wait for one."""
        people = [sitter for sitter in self.sitters if not sitter.level]
        if not people:
            return not self.table.abandoned
        return not (self.table.is_slow or any(one.attends for one in people))

    @property
    def paused(self) -> bool:
        return self.playing and (self.table.paused or self.deserted)

    def held_by(self, user_id: int) -> list[Sitter]:
        return [sitter for sitter in self.sitters if sitter.holder_id == user_id]

    def view(self, seat: int | None) -> SeatView | None:
        totals = tuple(sitter.total for sitter in self.sitters)
        return view_for(self.snapshot.state, seat, totals) if self.snapshot else None


def read_scene(table: Table) -> Scene:
    match = table.match
    pages = list(table.connections.values_list("user_id", "hidden"))
    present = frozenset(user_id for user_id, _ in pages)
    looking = frozenset(user_id for user_id, hidden in pages if not hidden)
    chairs = (
        Chair.objects.filter(seat__match=match)
        .select_related("seat__player__merged_into", "seat__player__user")
        .annotate(has_device=Exists(Device.objects.filter(user=OuterRef("seat__holder"))))
        .order_by("seat__number")
    )
    rules = match.rules
    return Scene(
        table=table,
        slug=match.slug,
        status=match.status,
        rules=rules,
        sitters=tuple(_sitter(chair, present, looking, chair.has_device) for chair in chairs),
        present=present,
        snapshot=Snapshot.from_json(table.snapshot, rules) if table.snapshot else None,
    )


def _sitter(
    chair: Chair, present: frozenset[int], looking: frozenset[int], has_device: bool
) -> Sitter:
    seat = chair.seat
    return Sitter(
        number=seat.number,
        seat_id=seat.pk,
        player_id=seat.player_id,
        stored_name=seat.player.person.name,
        bot=seat.player.bot,
        holder_id=seat.holder_id,
        first_holder_id=chair.first_holder_id,
        present=seat.holder_id in present,
        total=int(seat.total),
        stand_in=chair.stand_in,
        timeouts=chair.timeouts,
        turns_timed_out=chair.turns_timed_out,
        was_stood_in=chair.was_stood_in,
        seen_round=chair.seen_round,
        hints_used=chair.hints_used,
        agrees=chair.agrees,
        mail_language=chair.mail_language,
        user_id=seat.player.user_id,
        face=seat.face,
        program=seat.program,
        has_device=has_device,
        looking=seat.holder_id in looking,
    )


# The latest committed scene of each table in use, so that its sockets and next move share it.
_scenes: dict[int, Scene] = {}
_scenes_lock = Lock()


def remember(scene: Scene) -> None:
    with _scenes_lock:
        _scenes.pop(scene.table.pk, None)
        if scene.playing:
            _scenes[scene.table.pk] = scene
        if len(_scenes) > SCENES_KEPT:
            del _scenes[next(iter(_scenes))]


def recall(table_id: int, stamp: int) -> Scene | None:
    scene = _scenes.get(table_id)
    return scene if scene and scene.table.stamp == stamp else None


def recall_after(table_id: int, version: int) -> Scene | None:
    scene = _scenes.get(table_id)
    return scene if scene and scene.table.version > version else None


def scene_of(table: Table) -> Scene:
    """The scene of a row that has just been read: from memory, unless it has changed since."""
    known = recall(table.pk, table.stamp)
    return replace(known, table=table) if known else read_scene(table)
