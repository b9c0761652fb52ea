"""The loop in each server process that beats, and picks up whatever has fallen due."""

import asyncio
import datetime
import logging
import time
from contextvars import Context
from datetime import timedelta

from channels.db import database_sync_to_async
from django.conf import settings
from django.utils import timezone

from games.bots import pool
from games.web import broadcast

from . import alarm, jobs, presence, servers
from .finding import search

logger = logging.getLogger(__name__)

LONGEST_SLEEP = timedelta(seconds=1)
JOBS_AT_ONCE = 32
BEATS_TO_RECONCILE = 5
UNHEALTHY_AFTER_SECONDS = 30


class Sweep:
    def __init__(self) -> None:
        self.running: dict[int, asyncio.Task[None]] = {}
        self.beats = 0
        self.dead_remain = False
        self.beat_at: datetime.datetime | None = None
        self.passed_at = time.monotonic()
        self.task = asyncio.get_running_loop().create_task(self.run(), context=Context())

    async def run(self) -> None:
        while True:
            next_due = None
            try:
                next_due = await self.once()
                self.passed_at = time.monotonic()
            except Exception as error:
                logger.error("The sweep failed, and will try again: %r", error)
            latest = timezone.now() + LONGEST_SLEEP
            await alarm.sleep_until(min(next_due or latest, latest))

    async def once(self) -> datetime.datetime | None:
        # In no lane, or the others would take a busy process for a dead one.
        claimed, next_due = await database_sync_to_async(self._claim)(set(self.running))
        for table_id in claimed:
            self.running[table_id] = asyncio.create_task(self._job(table_id))
        return next_due

    def _claim(self, busy: set[int]) -> tuple[list[int], datetime.datetime | None]:
        # The beat comes first, so that lost time is given back before any clock is judged.
        now = timezone.now()
        if self.beat_at is None or abs(now - self.beat_at) >= servers.BEAT:
            servers.beat()
            self.beat_at, self.dead_remain = now, True
            if self.beats % BEATS_TO_RECONCILE == 0:
                presence.reconcile()
            self.beats += 1
            _pair_searches()
        if self.dead_remain:
            self.dead_remain = servers.drop_connections_of_the_dead()
        return jobs.claim_due(JOBS_AT_ONCE - len(busy), busy)

    async def _job(self, table_id: int) -> None:
        try:
            await jobs.run(table_id)
        except Exception:
            logger.exception("A job at table %s failed, and will be tried again", table_id)
        finally:
            del self.running[table_id]
            # This table may have fallen due again, or others may have waited for a free place.
            alarm.wake_by(timezone.now())


def _pair_searches() -> None:
    try:
        search.pair_the_waiting()
    except Exception as error:
        logger.error("Could not pair those who search, and will try again: %r", error)


_sweep: Sweep | None = None


def ensure_running() -> None:
    """Start the sweep unless it runs already. Call it inside the server's event loop."""
    global _sweep
    if _sweep is None or _sweep.task.done() or not _sweep.task.get_loop().is_running():
        broadcast.use_running_loop()
        pool.configure(settings.RUMMY_WORKERS)
        _sweep = Sweep()


def is_healthy() -> bool:
    return _sweep is not None and time.monotonic() - _sweep.passed_at < UNHEALTHY_AFTER_SECONDS
