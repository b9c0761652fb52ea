"""/healthz: 200 while this process can run a game, else 503. The answer names each part."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress

from asgiref.sync import sync_to_async
from channels.layers import get_channel_layer
from django.contrib.sessions.models import Session
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from games.live.sweep import is_healthy

logger = logging.getLogger(__name__)

PATIENCE = 3


async def database() -> bool:
    await sync_to_async(Session.objects.exists)()
    return True


async def layer() -> bool:
    """Send a message to ourselves, the way a move reaches a socket."""
    channels = get_channel_layer()
    assert channels is not None
    channel = await channels.new_channel()
    heard = asyncio.Event()

    async def listen() -> None:
        # A layer frees a channel when its reader is cancelled, so read until then.
        while True:
            await channels.receive(channel)
            heard.set()

    listener = asyncio.create_task(listen())
    try:
        # Redis drops a message that overtakes its subscription.
        while not heard.is_set():
            await channels.send(channel, {"type": "health"})
            with suppress(TimeoutError):
                await asyncio.wait_for(heard.wait(), 0.2)
    finally:
        listener.cancel()
    return True


async def sweep() -> bool:
    return is_healthy()


async def _verdict(check: Callable[[], Awaitable[bool]]) -> str:
    try:
        async with asyncio.timeout(PATIENCE):
            return "ok" if await check() else "failing"
    except Exception as error:
        logger.warning("The %s check failed: %r", check.__name__, error)
        return "failing"


@never_cache
async def healthz(request: HttpRequest) -> JsonResponse:
    parts = {check.__name__: await _verdict(check) for check in (database, layer, sweep)}
    return JsonResponse(parts, status=200 if set(parts.values()) == {"ok"} else 503)
