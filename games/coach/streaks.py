"""A player's run of daily puzzles, counted in the days of the player's own device."""

import datetime
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone

from games.accounts.guests import signed_in

from .models import HINTS

DAY = datetime.timedelta(days=1)
# A puzzle begun before midnight can be finished after it.
GRACE = datetime.timedelta(hours=1)
# Minutes ahead of UTC, which site.js keeps in a cookie.
OFFSET_COOKIE, OFFSETS = "utc_offset", range(-12 * 60, 14 * 60 + 1)


def own_zone(request: HttpRequest) -> datetime.timezone | None:
    with suppress(KeyError, ValueError):
        if (minutes := int(request.COOKIES[OFFSET_COOKIE])) in OFFSETS:
            return datetime.timezone(datetime.timedelta(minutes=minutes))
    return None


def own_time(request: HttpRequest) -> datetime.datetime:
    """The time on the visitor's device, or the server's until the device has said."""
    return timezone.localtime(timezone=own_zone(request))


def is_current(request: HttpRequest, day: datetime.date) -> bool:
    """Whether that day's puzzle can still have a result. An older one is practice."""
    return day >= (own_time(request) - GRACE).date()


class Result(NamedTuple):
    day: datetime.date
    # None on a day without a result.
    hints: int | None

    @property
    def solved(self) -> bool:
        return self.hints is not None and self.hints <= HINTS

    @property
    def shown(self) -> bool:
        return self.hints is not None and not self.solved


@dataclass(frozen=True)
class Streak:
    today: datetime.date
    hints_by_day: Mapping[datetime.date, int]

    def on(self, day: datetime.date) -> Result:
        return Result(day, self.hints_by_day.get(day))

    @property
    def todays(self) -> Result:
        return self.on(self.today)

    @property
    def week(self) -> list[Result]:
        return [self.on(self.today - DAY * back) for back in reversed(range(7))]

    @property
    def days(self) -> int:
        """Solved in a row. Today's does not break the run while it can still be solved."""
        last = self.today if self.today in self.hints_by_day else self.today - DAY
        return self._runs.get(last, 0)

    @property
    def best(self) -> int:
        return max(self._runs.values(), default=0)

    @property
    def solved(self) -> int:
        return len(self._runs)

    @cached_property
    def _runs(self) -> dict[datetime.date, int]:
        """For each day that was solved, the length of the run that it ends."""
        runs: dict[datetime.date, int] = {}
        for day in sorted(self.hints_by_day):
            if self.on(day).solved:
                runs[day] = runs.get(day - DAY, 0) + 1
        return runs


def streak_of(request: HttpRequest) -> Streak:
    user = signed_in(request)
    hints_by_day = dict(user.daily_results.values_list("day", "hints")) if user else {}
    # Release 1.0.0 kept the latest solved day in the session.
    if kept := request.session.get("coach:daily"):
        hints_by_day.setdefault(datetime.date.fromisoformat(kept), 0)
    return Streak(own_time(request).date(), hints_by_day)
