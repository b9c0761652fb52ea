"""The loop in each server process that sends notices, on threads that no table or page uses."""

import asyncio
import contextlib
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import Context
from typing import Any, TypeVar

from django.db import connections
from django.utils import timezone

from . import delivery, notices

logger = logging.getLogger(__name__)

SENT_AT_ONCE = 8
# This process's own notices wake it. Looking finds those that another has left behind.
LOOK_EVERY_SECONDS = 30

T = TypeVar("T")


class Courier:
    """`remind` queues the notices that only the passing of time brings about."""

    def __init__(self, remind: Callable[[], None]) -> None:
        self.loop = asyncio.get_running_loop()
        self.threads = ThreadPoolExecutor(SENT_AT_ONCE + 2, "courier")
        self.sending: dict[int, asyncio.Task[None]] = {}
        self.woken = asyncio.Event()
        self.task = self.loop.create_task(self._run(remind), context=Context())
        notices.queued.connect(self._wake)

    def _wake(self, **_: Any) -> None:
        if self.loop.is_running():
            self.loop.call_soon_threadsafe(self.woken.set)

    async def _run(self, remind: Callable[[], None]) -> None:
        await asyncio.gather(self._keep_reminding(remind), self._keep_sending())

    async def _keep_reminding(self, remind: Callable[[], None]) -> None:
        while True:
            try:
                await self._apart(remind)
            except Exception as error:
                logger.error("Could not look for reminders, and will try again: %r", error)
            await asyncio.sleep(2 * LOOK_EVERY_SECONDS)

    async def _keep_sending(self) -> None:
        while True:
            self.woken.clear()
            seconds: float = LOOK_EVERY_SECONDS
            try:
                room = SENT_AT_ONCE - len(self.sending)
                ready, next_due = await self._apart(delivery.due, room, set(self.sending))
            except Exception as error:
                logger.error("Could not look for notifications, and will try again: %r", error)
            else:
                self.sending |= {pk: asyncio.create_task(self._send(pk)) for pk in ready}
                if next_due:
                    seconds = min(seconds, (next_due - timezone.now()).total_seconds())
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.woken.wait(), seconds)

    async def _send(self, notice_id: int) -> None:
        try:
            await self._apart(delivery.deliver, notice_id)
            self.woken.set()
        except Exception:
            logger.exception("Notification %s failed, and will be tried again", notice_id)
        finally:
            del self.sending[notice_id]

    async def _apart(self, function: Callable[..., T], *args: object) -> T:
        def call() -> T:
            try:
                return function(*args)
            finally:
                connections.close_all()

        return await self.loop.run_in_executor(self.threads, call)
