"""Long polls, which wait outside Django: inside it, every request has a thread.

A view with no news answers at once, and asks for that answer to be held back. When the table
changes, the request is made again, token and permission included. When the time is up, the held
answer is still true, and is sent.
"""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from channels import DEFAULT_CHANNEL_LAYER
from channels.layers import channel_layers
from django.db import models
from django.http import HttpRequest
from redis import RedisError

from games.live.models import Table
from games.web import broadcast, heartbeat
from rummy_site.gateway import Application, Receive, Scope, Send

from . import PREFIX

logger = logging.getLogger(__name__)

WAIT_SECONDS = 25
# How soon a lost broadcast is made up for.
CHECK_SECONDS = 5
# A Redis that does not answer must not hold up the news.
LEAVING_SECONDS = 1
POLL = "rummy.poll"


class Poll:
    """One waiting request. To the heartbeat it is a page."""

    model: type[models.Model] = Table

    def __init__(self) -> None:
        self.subject_id = self.version = 0
        self.must_wait = self.is_asked_again = False
        self._has_news = asyncio.Event()

    async def catch_up(self, version: int | None) -> None:
        if version is None or version > self.version:
            self._has_news.set()

    async def wait(self) -> None:
        """Until the table has changed since the view read it."""
        self._has_news.clear()
        over: asyncio.Future[None] = asyncio.Future()
        listener = asyncio.create_task(self._listen(over))
        try:
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(CHECK_SECONDS):
                        await self._has_news.wait()
                        return
                heartbeat.check_soon(self)
        finally:
            over.set_result(None)
            await asyncio.wait([listener], timeout=LEAVING_SECONDS)

    async def _listen(self, over: asyncio.Future[None]) -> None:
        layer, this = channel_layers[DEFAULT_CHANNEL_LAYER], asyncio.current_task()
        assert this
        topic = broadcast.topic_of(Table(pk=self.subject_id))
        try:
            channel = await layer.new_channel()
            try:
                await layer.group_add(topic, channel)
                # Not sooner: in mid-command Redis's client may swallow it, and listen for ever.
                over.add_done_callback(lambda _: this.cancel())
                # A change may have come between the view's reading and now.
                heartbeat.check_soon(self)
                while True:
                    await self.catch_up((await layer.receive(channel)).get("version"))
            finally:
                await layer.group_discard(topic, channel)
        except (RedisError, OSError) as error:
            logger.warning("A long poll hears no broadcasts: %r", error)


def ask_to_wait(request: HttpRequest, table: Table) -> None:
    if poll := _poll_of(request):
        poll.subject_id, poll.version, poll.must_wait = table.pk, table.version, True


def is_asked_again(request: HttpRequest) -> bool:
    poll = _poll_of(request)
    return poll is not None and poll.is_asked_again


def _poll_of(request: HttpRequest) -> Poll | None:
    poll: Poll | None = getattr(request, "scope", {}).get(POLL)
    return poll


def long_polls(inner: Application) -> Application:
    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        is_api = scope["path"].startswith(PREFIX)
        if not (is_api and scope["method"] == "GET" and b"after=" in scope["query_string"]):
            return await inner(scope, receive, send)
        gone = asyncio.create_task(_until_gone(receive))
        polling = asyncio.create_task(_poll(inner, scope))
        try:
            await asyncio.wait([gone, polling], return_when=asyncio.FIRST_COMPLETED)
            for message in polling.result() if polling.done() else ():
                await send(message)
        finally:
            gone.cancel()
            polling.cancel()
            await asyncio.wait([gone, polling])

    return application


async def _until_gone(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


async def _poll(inner: Application, scope: Scope) -> list[Any]:
    poll, deadline = Poll(), asyncio.get_running_loop().time() + WAIT_SECONDS
    while True:
        poll.must_wait = False
        # Django clears up after a request only if it is left to finish it.
        answer = await asyncio.shield(_ask(inner, {**scope, POLL: poll}))
        if not poll.must_wait:
            return answer
        try:
            async with asyncio.timeout_at(deadline):
                await poll.wait()
        except TimeoutError:
            return answer
        poll.is_asked_again = True


async def _ask(inner: Application, scope: Scope) -> list[Any]:
    """The messages of the answer to a request with no body."""
    request: asyncio.Queue[Any] = asyncio.Queue()
    request.put_nowait({"type": "http.request"})
    answer: list[Any] = []

    async def keep(message: Any) -> None:
        answer.append(message)

    await inner(scope, request.get, keep)
    return answer
