"""The work that falls due at a table. Any process may do it, and doing it twice does no harm."""

import asyncio
import contextlib
import datetime
import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from channels.db import database_sync_to_async
from django.core.mail import EmailMessage
from django.db.models import F, Min
from django.utils import timezone

from games.bots import pool
from games.engine.errors import RoundOver
from games.engine.moves import Move
from games.engine.view import SeatView
from games.web.overload import MOVES, place_in

from . import agreements, no_shows, turns
from .mail import held_until, reminder, try_again_later
from .models import Table
from .rounds import DEALT, deal_round
from .scene import Scene, read_scene, scene_of
from .schedule import Job, jobs, next_host
from .writes import discard, locked, store

logger = logging.getLogger(__name__)

# A claimed job that brings no write falls due again after this, doubled at each attempt.
LEASE = timedelta(seconds=5)
MOST_DOUBLINGS = 7

T = TypeVar("T")


@dataclass(frozen=True)
class Turn:
    """A move to be made for a seat: by the computer at `level`, or else by the clock."""

    view: SeatView
    position: int
    level: str


@dataclass(frozen=True)
class Reminder:
    mail: EmailMessage
    position: int


def claim_due(most: int, busy: set[int]) -> tuple[list[int], datetime.datetime | None]:
    """Take up to `most` tables whose time has come, and say when the next one's will."""
    now = timezone.now()
    due = Table.objects.filter(due_at__lte=now).exclude(pk__in=busy).order_by("due_at")
    claimed = [
        pk
        for pk, due_at, attempts in list(due.values_list("pk", "due_at", "attempts")[:most])
        if Table.objects.filter(pk=pk, due_at=due_at).update(
            due_at=now + LEASE * 2 ** min(attempts, MOST_DOUBLINGS), attempts=F("attempts") + 1
        )
    ]
    return claimed, Table.objects.filter(due_at__gt=now).aggregate(next=Min("due_at"))["next"]


async def run(table_id: int) -> None:
    with contextlib.suppress(Table.DoesNotExist, turns.Stale, RoundOver):
        work = await _in_turn(_begin, table_id)
        if isinstance(work, Reminder):
            await _send(table_id, work)
        elif work and work.level:
            move = await pool.bot_move(work.level, work.view, secrets.randbits(32))
            await _in_turn(_submit, table_id, work, move)
        elif work:
            move = turns.move_for_the_clock(work.view)
            await _in_turn(_submit, table_id, work, move)


async def _send(table_id: int, work: Reminder) -> None:
    try:
        await asyncio.to_thread(work.mail.send)
    except Exception as error:
        logger.warning("The “your turn” mail of table %s was not sent: %r", table_id, error)
        await _in_turn(try_again_later, table_id, work.position)


async def _in_turn(function: Callable[..., T], *args: object) -> T:
    """In line with people's moves, so that a time-out does not overtake one that is waiting."""
    async with place_in(MOVES):
        result: T = await database_sync_to_async(function)(*args)
    return result


def _begin(table_id: int) -> Turn | Reminder | None:
    """Do what is due, or return the part of it that must not hold the database."""
    with locked(table_id) as table:
        scene = scene_of(table)
        job, mail = _first_due(scene), None
        if job is Job.TIME_OUT and no_shows.never_moved(scene):
            no_shows.drop(read_scene(table))
            return None
        if turn := _turn(scene, job):
            return turn
        if job is Job.EXPIRE:
            discard(table)
            return None
        if job is Job.NEW_HOST:
            table.host_id = next_host(scene)
        elif job is Job.PLAY_OUT:
            agreements.play_out(read_scene(table))
        elif job is Job.DEAL:
            deal_round(table)
            store(read_scene(table), only=DEALT)
            return None
        elif job is Job.MAIL and (later := held_until(scene)):
            table.mail_retry = later
        elif job is Job.MAIL:
            table.reminded, mail = True, reminder(read_scene(table))
        store(read_scene(table))
        return Reminder(mail, table.position) if mail else None


def _first_due(scene: Scene) -> Job | None:
    now = timezone.now()
    due = {job: when for job, when in jobs(scene).items() if when <= now}
    return min(due, key=due.__getitem__, default=None)


def _turn(scene: Scene, job: Job | None) -> Turn | None:
    mover = scene.in_turn
    if job in (Job.BOT, Job.TIME_OUT) and mover and (view := scene.view(mover.number)):
        return Turn(view, scene.table.position, mover.level)
    return None


def _submit(table_id: int, turn: Turn, move: Move) -> None:
    actor = turns.Actor.BOT if turn.level else turns.Actor.CLOCK
    command_id = f"{actor}:{turn.position}"
    turns.submit(table_id, turn.view.turn, move, turn.position, command_id, actor=actor)
