"""Who is connected to which table. It is kept in the database, so that all processes agree."""

import contextlib
import secrets

from django.db.models import QuerySet

from games.accounts.models import User
from games.push.models import Device

from .absence import welcome_back
from .models import Connection, Table
from .scene import Scene, read_scene
from .writes import locked, store

THIS_SERVER = secrets.token_hex(16)

# This process's open sockets: the truth, which `reconcile` restores after a failed write.
_open: dict[str, tuple[int, int]] = {}


def arrive(table_id: int, user_id: int, channel: str, *, in_person: bool = True) -> None:
    """Unless it comes `in_person`, a connection takes no seat back from the computer."""
    _open[channel] = (table_id, user_id)
    with locked(table_id) as table:
        Connection(channel=channel, server=THIS_SERVER, table=table, user_id=user_id).save()
        scene = read_scene(table)
        returning = [sitter for sitter in scene.held_by(user_id) if sitter.stand_in and in_person]
        if returning or table.owner_id == user_id != table.host_id:
            welcome_back(scene, returning)
            table.host_id = user_id if table.owner_id == user_id else table.host_id
            store(read_scene(table))
        else:
            _show(scene)


def look(table_id: int, user_id: int, channel: str, *, hidden: bool) -> None:
    """The page has left the screen, or is back on it. That matters only to notifications."""
    changed = Connection.objects.filter(pk=channel).exclude(hidden=hidden).update(hidden=hidden)
    if changed and Device.objects.filter(user=user_id).exists():
        with locked(table_id) as table:
            _show(read_scene(table))


def leave(channel: str) -> None:
    _open.pop(channel, None)
    drop(Connection.objects.filter(pk=channel))


def drop(connections: QuerySet[Connection]) -> None:
    for table_id in set(connections.values_list("table_id", flat=True)):
        with contextlib.suppress(Table.DoesNotExist), locked(table_id) as table:
            connections.filter(table=table).delete()
            _show(read_scene(table))


def reconcile() -> None:
    mine = Connection.objects.filter(server=THIS_SERVER)
    stored = set(mine.values_list("pk", flat=True))
    if closed := stored - set(_open):
        drop(mine.filter(pk__in=closed))
    for channel in set(_open) - stored:
        table_id, user_id = _open[channel]
        if User.objects.filter(pk=user_id).exists():
            with contextlib.suppress(Table.DoesNotExist):
                arrive(table_id, user_id, channel, in_person=False)


def _show(scene: Scene) -> None:
    # During play, presence shows only in the seat strip, so a wave of reconnections is cheap.
    store(scene, only=[] if scene.playing and not scene.table.proposal else None)
