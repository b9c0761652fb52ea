"""Lets a write, in any thread, wake this process's sweep earlier than it had planned."""

import asyncio
import contextlib
import datetime
from dataclasses import dataclass

from django.utils import timezone


@dataclass
class _Alarm:
    loop: asyncio.AbstractEventLoop
    moved: asyncio.Event
    at: datetime.datetime | None = None

    def bring_forward(self, moment: datetime.datetime) -> None:
        if self.at is None or moment < self.at:
            self.at = moment
            self.moved.set()


_alarm: _Alarm | None = None


def wake_by(moment: datetime.datetime) -> None:
    if _alarm and _alarm.loop.is_running():
        _alarm.loop.call_soon_threadsafe(_alarm.bring_forward, moment)


async def sleep_until(moment: datetime.datetime) -> None:
    """Sleep until `moment`, or until the earliest time asked for since the last sleep."""
    global _alarm
    loop = asyncio.get_running_loop()
    if _alarm is None or _alarm.loop is not loop:
        _alarm = _Alarm(loop, asyncio.Event())
    alarm = _alarm
    # The wall clock can be set back, so the loop's own clock bounds the sleep.
    latest = loop.time() + (moment - timezone.now()).total_seconds()
    alarm.bring_forward(moment)
    while alarm.at:
        seconds = min((alarm.at - timezone.now()).total_seconds(), latest - loop.time())
        if seconds <= 0:
            alarm.at = None
            return
        alarm.moved.clear()
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(alarm.moved.wait(), seconds)
