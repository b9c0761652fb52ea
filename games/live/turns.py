"""The one write path for moves: people, computers and the clock all come through `submit`."""

from dataclasses import replace

from django.db import IntegrityError
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games import models
from games.engine.cards import hand_value
from games.engine.changes import keep_places
from games.engine.errors import RoundOver
from games.engine.moves import DRAW, PASS, Action, Move
from games.engine.notation import format_move
from games.engine.plain import plain_plays
from games.engine.view import SeatView
from games.web.refusals import Refused

from . import absence, rounds, sql
from .scene import Scene, Sitter, read_scene, scene_of
from .writes import locked, store, update_chairs

Actor = models.Move.Actor
TIMEOUTS_BEFORE_A_STAND_IN = 2


class Stale(Refused):
    """The move was meant for a position or a player that the table has left behind."""


def submit(
    table_id: int,
    seat: int,
    move: Move,
    expected_version: int,
    command_id: str,
    *,
    actor: str = Actor.PERSON,
    user_id: int | None = None,
) -> bool:
    """Commit a move made on position `expected_version`. False if this command was made before.

    A person's move names the user who holds the seat. Raises `Refused` or `IllegalMove`.
    """
    try:
        with locked(table_id) as table:
            scene = scene_of(table)
            _check_turn(scene, seat, expected_version, actor, user_id)
            _make(scene, move, command_id, actor)
    except (Stale, RoundOver, IntegrityError):
        if models.Move.objects.filter(round__match=table_id, command_id=command_id).exists():
            return False
        raise
    return True


def move_for_the_clock(view: SeatView) -> Move:
    if view.can_draw:
        return DRAW
    if view.can_pass:
        return PASS
    least = min(plain_plays(view.table, view.hand), key=lambda play: hand_value(play.cards))
    return Move(Action.PLAY, least.table)


def _check_turn(scene: Scene, seat: int, version: int, actor: str, user_id: int | None) -> None:
    table, mover = scene.table, scene.in_turn
    if version != table.position:
        raise Stale(_("The table has changed since you chose that move. Have another look."))
    if mover is None:
        raise RoundOver
    if mover.number != seat:
        raise Stale(_("It is not your turn."))
    if table.paused:
        raise Stale(_("The game is paused."))
    entitled = {
        Actor.PERSON: user_id is not None and mover.holder_id == user_id,
        Actor.BOT: bool(mover.level),
        Actor.CLOCK: table.deadline is not None and table.deadline <= timezone.now(),
    }
    if not entitled[Actor(actor)]:
        raise Stale(_("This seat is now played from somewhere else."))


def _make(scene: Scene, move: Move, command_id: str, actor: str) -> None:
    table, before = scene.table, scene.snapshot
    assert before
    assert table.round_id
    mover = scene.sitters[before.state.turn]
    if move.table:
        move = replace(move, table=keep_places(before.state.table, move.table))
    after, text = before.after(move, table.position), format_move(move)
    logged = models.Move(
        round_id=table.round_id,
        version=table.position,
        seat_number=mover.number,
        text=text,
        actor=actor,
        command_id=command_id,
    )
    sql.insert(logged)
    table.position += 1
    table.snapshot = after.to_json()
    table.moved_at = timezone.now()
    table.mail_failures, table.mail_retry = 0, None
    turn_ended = bool(after.state.end) or after.state.turn != mover.number
    if turn_ended:
        table.deadline = table.time_left = None
        table.reminded = False
    chair_changed = _note_attendance(scene, mover, actor, turn_ended)
    if after.state.end:
        rounds.finish_round(table, after.state)
    if after.state.end or chair_changed:
        store(read_scene(table))
    else:
        changed = ["position", "snapshot", "moved_at", "reminded", "mail_failures", "mail_retry"]
        store(replace(scene, snapshot=after), only=changed, move=text)


def _note_attendance(scene: Scene, mover: Sitter, actor: str, turn_ended: bool) -> bool:
    """Count a turn lost to the clock, or see that its player is back. True if either happened."""
    if actor == Actor.PERSON and (mover.timeouts or mover.stand_in):
        absence.welcome_back(scene, [mover])
        return True
    if actor == Actor.CLOCK and turn_ended:
        update_chairs([mover], timeouts=F("timeouts") + 1, turns_timed_out=F("turns_timed_out") + 1)
        if mover.timeouts + 1 >= TIMEOUTS_BEFORE_A_STAND_IN:
            absence.seat_stand_in(scene, mover)
        return True
    return False
