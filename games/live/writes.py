"""How every change to a table is made: under its row's lock, and announced after the commit."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from django.db import transaction
from django.utils import timezone

from games.models import Match
from games.web import broadcast
from games.web.locks import lock

from . import alarm, calls, relay, sql
from .models import Chair, Table
from .scene import Scene, Sitter, read_scene, remember
from .schedule import reschedule

_BOOKKEEPING = (
    *("version", "panels_version", "stamp", "due_at", "attempts"),
    *("deadline", "time_left", "next_deal_at", "host_left_at"),
)


@contextmanager
def locked(table_id: int) -> Iterator[Table]:
    with transaction.atomic():
        yield sql.lock_table(table_id)


@contextmanager
def changing(table_id: int) -> Iterator[Scene]:
    """Change `scene.table` and related rows in the block; saving and redrawing follow."""
    with locked(table_id) as table:
        yield read_scene(table)
        store(read_scene(table))


def redraw(match: Match) -> None:
    """Keep a table's page true when its match is changed from elsewhere, as by an organiser."""

    def touch() -> None:
        with suppress(Table.DoesNotExist), locked(match.pk) as table:
            store(read_scene(table))

    if match.kind == Match.Kind.ONLINE:
        # After the commit, as a table is locked before its match.
        transaction.on_commit(touch)


def store(scene: Scene, only: Sequence[str] | None = None, move: str = "") -> None:
    """Save the locked table. With `only`, just those fields changed, and no panel of the page.

    With `move` too, that move is all that happened.
    """
    table, stamp_before = scene.table, scene.table.stamp
    reschedule(scene, timezone.now())
    table.version += 1
    table.stamp = secrets.randbits(62)
    event = {"type": "table.changed", "version": table.version, "stamp": table.stamp}
    if only is None:
        table.panels_version = table.version
        table.save()
    else:
        sql.update_table(table, saved := [*only, *_BOOKKEEPING])
        if move:
            event["step"] = relay.step_of(table, stamp_before, move, saved)
    calls.call_mover(scene)
    transaction.on_commit(partial(_committed, scene))
    broadcast.publish(broadcast.topic_of(table), event)


def discard(table: Table) -> None:
    """Delete the locked table with its match. Its open pages are told, and find it gone."""
    lock(table.match)
    broadcast.changed(table)
    table.match.delete()


def update_chairs(sitters: Sequence[Sitter], **values: object) -> None:
    Chair.objects.filter(pk__in=[sitter.seat_id for sitter in sitters]).update(**values)


def _committed(scene: Scene) -> None:
    remember(scene)
    if scene.table.due_at:
        alarm.wake_by(scene.table.due_at)
