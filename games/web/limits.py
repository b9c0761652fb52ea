"""Rate limits. They live in the cache, which all processes share when there are several."""

import logging
import time

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _
from redis import RedisError

from .refusals import Refused

logger = logging.getLogger(__name__)

MINUTE, HOUR = 60, 3600
# A whole club may sit behind one address, so an address gets far more than a person.
CREATIONS_A_PERSON, CREATIONS_AN_ADDRESS = 100, 1000


class TooOften(Refused):
    def __init__(self, seconds_left: int = 1) -> None:
        super().__init__(_("That was too often. Wait a little, then try again."))
        self.seconds_left = seconds_left


def limit(key: str, times: int, seconds: int) -> None:
    """Count one use of `key`, and raise `TooOften` past `times` in a window of `seconds`."""
    window = f"limit:{key}:{int(time.time() // seconds)}"
    try:
        cache.add(window, 0, seconds + 1)
        used = cache.incr(window)
    except (RedisError, ValueError):
        logger.warning("Could not count a use of %s; letting it through", key.split(":")[0])
        return
    if used > times:
        raise TooOften(seconds - int(time.time()) % seconds)


def limit_creating(request: HttpRequest, kind: str) -> None:
    """The hourly limit on new guests, tables, pads or leagues."""
    limit(f"{kind}:{request.META.get('REMOTE_ADDR')}", CREATIONS_AN_ADDRESS, HOUR)
    if request.user.is_authenticated:
        limit(f"{kind}:user:{request.user.pk}", CREATIONS_A_PERSON, HOUR)


class Allowance:
    """A token bucket for one socket: a burst at once, and then a steady rate."""

    __slots__ = ("burst", "left", "per_second", "since")

    def __init__(self, burst: int, per_second: float) -> None:
        self.burst, self.per_second = burst, per_second
        self.left, self.since = float(burst), time.monotonic()

    def take(self) -> bool:
        now = time.monotonic()
        self.left = min(self.burst, self.left + (now - self.since) * self.per_second)
        self.since = now
        if self.left < 1:
            return False
        self.left -= 1
        return True
