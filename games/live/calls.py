"""Calling players who are not looking back to a table. No card is ever named."""

from datetime import timedelta
from typing import Any

from django.db.models import F
from django.dispatch import receiver
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Match, Move
from games.push import devices
from games.push.notices import Message, notify, wording
from games.web.text import in_a_list, isolate

from .models import Table
from .scene import Scene, Sitter, read_scene

TURN, START = "turn", "start"
# Long enough for a reload, or for a player who has just been seated to open the table.
GRACE = timedelta(seconds=5)


def call_mover(scene: Scene) -> None:
    """For every write to a table. It makes no query unless there is someone to call."""
    if user_id := _awaited(scene):
        assert scene.state
        began_at = scene.table.position - scene.state.drawn
        notify(TURN, scene.table.pk, [user_id], occasion=str(began_at), delay=GRACE)


def call_to_start(scene: Scene) -> None:
    away = [one.holder_id for one in scene.sitters if one.holder_id and _can_be_called(one)]
    if away:
        # A table of strangers starts again if one of them never moves.
        notify(START, scene.table.pk, away, occasion=str(scene.table.position), delay=GRACE)


@receiver(devices.gained)
def _forget_scenes(user: User, **kwargs: Any) -> None:
    """The scenes that processes remember may say that this user has no device."""
    tables = Table.objects.filter(match__status=Match.Status.PLAYING, match__seats__holder=user)
    for pk in set(tables.values_list("pk", flat=True)):
        Table.objects.filter(pk=pk).update(stamp=F("stamp") + 1)


def _can_be_called(sitter: Sitter) -> bool:
    return sitter.has_device and not (sitter.looking or sitter.level or sitter.program)


def _has_company(scene: Scene, user_id: int | None) -> bool:
    return any(not one.bot and one.holder_id != user_id for one in scene.sitters)


def _awaited(scene: Scene) -> int | None:
    """The user to call for this turn. Computers do not mind waiting, unless a clock runs."""
    mover = scene.in_turn
    if not (mover and _can_be_called(mover)) or scene.paused:
        return None
    return mover.holder_id if scene.table.deadline or _has_company(scene, mover.holder_id) else None


@wording(TURN)
def _turn(table_id: int, user_id: int) -> Message | None:
    scene = _scene(table_id)
    if scene is None or _awaited(scene) != user_id:
        return None
    body = _("In your game with %(names)s.") if _has_moved(scene, user_id) else _started()
    return _message(scene, user_id, _("Your turn"), body)._replace(until=scene.table.deadline)


@wording(START)
def _start(table_id: int, user_id: int) -> Message | None:
    scene = _scene(table_id)
    if scene is None or not (scene.playing and _has_company(scene, user_id)):
        return None
    is_away = any(map(_can_be_called, scene.held_by(user_id)))
    # Whoever moves first is told once, by the notice of their turn.
    if not is_away or _awaited(scene) == user_id or _has_moved(scene, user_id):
        return None
    return _message(scene, user_id, _("The cards are dealt"), _started())


def _started() -> str:
    return _("Your game with %(names)s has started.")


def _scene(table_id: int) -> Scene | None:
    table = Table.objects.select_related("match").filter(pk=table_id).first()
    return read_scene(table) if table else None


def _has_moved(scene: Scene, user_id: int) -> bool:
    seats = [sitter.number for sitter in scene.held_by(user_id)]
    return Move.objects.filter(round__match=scene.table.pk, seat_number__in=seats).exists()


def _message(scene: Scene, user_id: int, title: str, body: str) -> Message:
    others = [one for one in scene.sitters if one.holder_id != user_id] or scene.sitters
    names = in_a_list(isolate(one.name) for one in others)
    path = scene.table.get_absolute_url()
    return Message(title, body % {"names": names}, path, tag=path)
