"""Asking the workers, on behalf of a request."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

from asgiref.sync import sync_to_async
from django.core.cache import cache
from django.db import connection
from django.http import HttpRequest
from django.utils.translation import gettext as _
from redis import RedisError

from games.bots import pool
from games.bots.budget import OutOfBudget
from games.web.limits import HOUR, MINUTE, TooOften, limit, network_of
from games.web.refusals import Refused

# A whole club may sit behind one address.
ASKS_A_PERSON, ASKS_AN_ADDRESS = 30, 120

logger = logging.getLogger(__name__)
T = TypeVar("T")


class CoachBusy(TooOften):
    def __init__(self) -> None:
        Refused.__init__(self, _("The coach is busy with others. Try again in a moment."))


async def think(request: HttpRequest, function: Callable[..., T], *args: Any) -> T:
    """Run a function from `analysis` in a worker. Raises `Refused` if that cannot be done now."""
    await sync_to_async(_get_ready_to_wait)(request)
    try:
        return await pool.think(function, *args)
    except pool.Busy:
        raise CoachBusy from None
    except OutOfBudget:
        raise Refused(_("This position has too many possibilities to work through.")) from None


async def think_once(request: HttpRequest, key: str, function: Callable[..., T], *args: Any) -> T:
    """As `think`, for an answer that is the same for everyone. It is kept for an hour."""
    key = f"coach:{key}"
    answer: T | None = None
    try:
        answer = await cache.aget(key)
        if answer is None:
            answer = await think(request, function, *args)
            await cache.aset(key, answer, HOUR)
    except RedisError:
        logger.warning("The cache is out of reach; the coach goes on without it")
    return await think(request, function, *args) if answer is None else answer


def _get_ready_to_wait(request: HttpRequest) -> None:
    if request.user.is_authenticated:
        limit(f"coach:user:{request.user.pk}", ASKS_A_PERSON, MINUTE)
    limit(f"coach:{network_of(request)}", ASKS_AN_ADDRESS, MINUTE)
    # A queue of waiting requests must not keep the pool's connections from the tables.
    if not connection.in_atomic_block:
        connection.close()
