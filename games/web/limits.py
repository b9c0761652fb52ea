"""Rate limits. They live in the cache, which all processes share when there are several."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address, ip_address, ip_network

from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _
from redis import RedisError

from .refusals import Refused

logger = logging.getLogger(__name__)

MINUTE, HOUR = 60, 3600
# The most addresses that one subscriber is commonly given.
IPV6_PREFIX = 48
# A whole club may sit behind one address, so an address gets far more than a person.
CREATIONS_A_PERSON, CREATIONS_AN_ADDRESS = 100, 1000


class TooOften(Refused):
    def __init__(self, seconds_left: int = 1) -> None:
        super().__init__(_("That was too often. Wait a little, then try again."))
        self.seconds_left = seconds_left


def network_of(request: HttpRequest) -> str:
    """The address that a visitor is counted under. All of an IPv6 network share its first."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return "0.0.0.0"
    if isinstance(address, IPv6Address):
        network = ip_network((int(address), IPV6_PREFIX), strict=False)
        return str(address.ipv4_mapped or network.network_address)
    return str(address)


def _count(key: str, seconds: int) -> tuple[str, int]:
    """Add a use of `key`, and give the name of the present window and its uses."""
    window = f"limit:{key}:{int(time.time() // seconds)}"
    cache.add(window, 0, seconds + 1)
    return window, cache.incr(window)


def limit(key: str, times: int, seconds: int) -> None:
    """Count one use of `key`, and raise `TooOften` past `times` in a window of `seconds`."""
    try:
        _window, used = _count(key, seconds)
    except (RedisError, ValueError):
        logger.warning("Could not count a use of %s; letting it through", key.split(":")[0])
        return
    if used > times:
        raise TooOften(seconds - int(time.time()) % seconds)


@contextmanager
def limit_failures(*limits: tuple[str, int, int]) -> Iterator[None]:
    """As `limit` for each key, times and seconds, but only a block that raises is counted.

    It is counted first and given back after, so that many at once cannot pass the limit. This
    guards secrets, so nothing is let through that could not be counted.
    """
    counted = []
    try:
        for key, times, seconds in limits:
            window, used = _count(key, seconds)
            counted.append(window)
            if used > times:
                _give_back(counted)
                raise TooOften
    except (RedisError, ValueError):
        raise Refused(_("That cannot be checked just now. Try again in a moment.")) from None
    yield
    _give_back(counted)


def _give_back(windows: list[str]) -> None:
    for window in windows:
        with suppress(RedisError, ValueError):  # The window may have ended meanwhile.
            cache.decr(window)


def limit_creating(request: HttpRequest, kind: str) -> None:
    """The hourly limit on new guests, tables, pads or leagues."""
    limit(f"{kind}:{network_of(request)}", CREATIONS_AN_ADDRESS, HOUR)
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
