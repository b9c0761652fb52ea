"""What a table does next without being asked, and when. `due_at` is the earliest of these."""

import datetime
from datetime import timedelta
from enum import StrEnum

from django.conf import settings

from .models import Opening, Table
from .scene import Scene

LOBBY_LIFE = timedelta(days=7)
CHALLENGE_LIFE = timedelta(days=1)
# A search is passed over as soon as its page has gone, and ends after this.
SEARCH_KEPT = timedelta(minutes=5)
# How long a match that nobody can end alone waits: a slow or paused one, and any other.
ABANDONED_AFTER, TIMED_ABANDONED_AFTER = timedelta(days=30), timedelta(days=7)
# Long enough for a reload or a short tunnel.
HOST_GRACE = timedelta(seconds=10)
MAIL_DELAY = timedelta(minutes=1)
LEAST_TIME_AFTER_A_PAUSE = timedelta(seconds=5)
# Added to the turn of someone who still has the last round's result open.
READING_TIME = timedelta(minutes=1)
QUICK_PAUSE_SHARE = 0.25


class Job(StrEnum):
    EXPIRE = "expire"
    NEW_HOST = "new host"
    PLAY_OUT = "play out"
    DEAL = "deal"
    BOT = "bot"
    TIME_OUT = "time out"
    MAIL = "mail"


def reschedule(scene: Scene, now: datetime.datetime) -> None:
    """Start or stop the table's timers to suit the scene. Saves nothing."""
    _set_clock(scene, now)
    _set_next_deal(scene, now)
    table = scene.table
    table.host_left_at = None if table.host_id in scene.present else table.host_left_at or now
    table.due_at = min(jobs(scene).values(), default=None)
    table.attempts = 0


def jobs(scene: Scene) -> dict[Job, datetime.datetime]:
    table, mover = scene.table, scene.in_turn
    due = {
        Job.TIME_OUT: table.deadline,
        Job.DEAL: table.next_deal_at,
        Job.PLAY_OUT: _abandoned_at(scene),
    }
    if scene.waiting:
        due[Job.EXPIRE] = _expires_at(table)
    if table.host_left_at and (scene.waiting or scene.playing) and next_host(scene):
        due[Job.NEW_HOST] = table.host_left_at + HOST_GRACE
    if mover and scene.state and not scene.paused:
        if mover.level:
            # The full pause comes first, while people look at the previous play.
            pause = settings.RUMMY_BOT_PAUSE / (2 if scene.state.drawn else 1)
            pause *= QUICK_PAUSE_SHARE if table.quick_bots else 1
            due[Job.BOT] = table.moved_at + timedelta(seconds=pause)
        elif mover.mail_language and table.is_slow and not (mover.present or table.reminded):
            due[Job.MAIL] = table.moved_at + (table.mail_retry or MAIL_DELAY)
    return {job: when for job, when in due.items() if when}


def next_host(scene: Scene) -> int | None:
    return next((sitter.holder_id for sitter in scene.sitters if sitter.present), None)


def _expires_at(table: Table) -> datetime.datetime:
    if table.opening == Opening.SEARCH and table.host_left_at:
        return max(table.moved_at, table.host_left_at) + SEARCH_KEPT
    is_challenge = table.opening in (Opening.CHALLENGE, Opening.DECLINED)
    return table.moved_at + (CHALLENGE_LIFE if is_challenge else LOBBY_LIFE)


def _abandoned_at(scene: Scene) -> datetime.datetime | None:
    table = scene.table
    is_binding = table.by_agreement or table.among_strangers
    # Any player who is here becomes the host, so that is when the last of them left.
    if not (is_binding and scene.playing and table.host_left_at) or next_host(scene):
        return None
    wait = ABANDONED_AFTER if table.is_slow or table.paused else TIMED_ABANDONED_AFTER
    return max(table.moved_at, table.host_left_at) + wait


def _set_clock(scene: Scene, now: datetime.datetime) -> None:
    table, mover = scene.table, scene.in_turn
    runs = table.turn_seconds and mover and not mover.level and not scene.paused
    if runs and table.deadline is None:
        whole_turn = timedelta(seconds=table.turn_seconds) + _reading_time(scene)
        table.deadline = now + (table.time_left or whole_turn)
        table.time_left = None
    elif not runs and table.deadline:
        table.time_left = max(table.deadline - now, LEAST_TIME_AFTER_A_PAUSE)
        table.deadline = None


def _reading_time(scene: Scene) -> timedelta:
    mover = scene.in_turn
    # A page that has already let the clock run out has nobody at it.
    is_there = mover and mover.present and not mover.timeouts
    is_reading = mover and is_there and mover.seen_round < scene.finished_rounds
    return READING_TIME if is_reading else timedelta()


def _set_next_deal(scene: Scene, now: datetime.datetime) -> None:
    """Deal once everyone present has read the result, or a little after the first of them has."""
    table = scene.table
    if not scene.between_rounds or scene.paused:
        table.next_deal_at = None
        return
    players = [sitter for sitter in scene.sitters if not sitter.level]
    people = [sitter for sitter in players if not sitter.program]
    have_read = [sitter.seen_round >= scene.finished_rounds for sitter in people if sitter.present]
    if (have_read and all(have_read)) or (players and not people):
        table.next_deal_at = now
    elif have_read and not any(have_read):
        table.next_deal_at = None
    elif table.next_deal_at is None:
        table.next_deal_at = now + timedelta(seconds=settings.RUMMY_NEXT_DEAL)
