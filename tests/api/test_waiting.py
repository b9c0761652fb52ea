"""Long polls, through the door and Django's handler as in the server."""

import asyncio
import json
from types import SimpleNamespace

import pytest
from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.db import connections

from games.live import chat
from games.programs.models import Token
from games.web import broadcast, heartbeat
from games.web.overload import PROGRAMS, door, place_in
from rummy_site.api import waiting
from rummy_site.gateway.threads import Pages
from tests.support.server import PATIENCE


@pytest.fixture
async def poll(transactional_db, game, east, monkeypatch):
    """Starts a request, and returns when it is listening or answered."""
    pages, requests = Pages(), []
    application, listening = waiting.long_polls(door(pages)), asyncio.Queue()
    for timer in ("WAIT_SECONDS", "CHECK_SECONDS", "LEAVING_SECONDS"):
        monkeypatch.setattr(waiting, timer, 2 * PATIENCE)
    # Without its heartbeat, a poll has only the broadcast to wake it.
    monkeypatch.setattr(waiting, "heartbeat", SimpleNamespace(check_soon=listening.put_nowait))

    async def start(after, listens=True):
        incoming, sent = asyncio.Queue(), []
        incoming.put_nowait({"type": "http.request"})
        scope = {
            "type": "http",
            "method": "GET",
            "path": f"/api/v1/tables/{game.slug}",
            "query_string": f"after={after}".encode(),
            "headers": [
                (b"host", b"testserver"),
                (b"authorization", f"Bearer {east.token}".encode()),
            ],
        }

        async def send(message):
            sent.append(message)

        async def ask():
            await application(scope, incoming.get, send)
            return json.loads(sent[1]["body"]) if sent else None

        requests.append(task := asyncio.create_task(ask()))
        if listens:
            await soon(listening.get())
        return SimpleNamespace(answer=task, incoming=incoming, listening=listening)

    yield start
    for request in requests:
        request.cancel()
    checks = heartbeat._checks & asyncio.all_tasks()
    await soon(asyncio.gather(*requests, *checks, return_exceptions=True))
    for thread in pages.idle:
        await asyncio.wrap_future(thread.submit(connections.close_all))
        thread.shutdown()


def soon(awaitable):
    return asyncio.wait_for(awaitable, PATIENCE)


def listeners():
    return [task for task in asyncio.all_tasks() if "Poll._listen" in repr(task.get_coro())]


async def test_old_news_comes_at_once_and_new_news_when_it_is_made(game, poll):
    assert (await soon((await poll(0, listens=False)).answer))["version"] == 1
    waiter = await poll(1)
    await database_sync_to_async(chat.say)(game.pk, game.host, "Not a move")
    await soon(waiter.listening.get())
    async with asyncio.timeout(PATIENCE), place_in(PROGRAMS):
        assert not waiter.answer.done()
    await database_sync_to_async(game.move)("draw")
    assert (await soon(waiter.answer))["version"] == 2


async def test_with_no_news_the_same_view_comes_in_the_end(poll, monkeypatch):
    monkeypatch.setattr(waiting, "WAIT_SECONDS", 0.05)
    assert (await soon((await poll(1, listens=False)).answer))["version"] == 1


async def test_a_lost_broadcast_is_made_up_for(game, poll, monkeypatch):
    monkeypatch.setattr(waiting, "CHECK_SECONDS", 0.05)
    waiter = await poll(1)
    monkeypatch.setattr(broadcast, "publish", lambda topic, message: None)
    await database_sync_to_async(game.move)("draw")
    monkeypatch.setattr(waiting, "heartbeat", heartbeat)
    assert (await soon(waiter.answer))["version"] == 2


async def test_a_token_revoked_meanwhile_gets_no_news(game, poll):
    waiter = await poll(1)
    await Token.objects.all().adelete()
    await database_sync_to_async(game.move)("draw")
    assert (await soon(waiter.answer))["error"] == "bad_token"


async def test_it_ends_when_the_client_goes_away(poll):
    waiter = await poll(1)
    waiter.incoming.put_nowait({"type": "http.disconnect"})
    assert await soon(waiter.answer) is None
    assert not listeners()


async def test_a_poll_that_ends_while_it_subscribes_finishes_that_and_leaves(poll, monkeypatch):
    layer, steps = get_channel_layer(), asyncio.Queue()
    group_add, may_go_on = layer.group_add, asyncio.Event()

    async def slowly(*arguments):
        steps.put_nowait("begun")
        await may_go_on.wait()
        await group_add(*arguments)
        steps.put_nowait("finished")

    monkeypatch.setitem(vars(layer), "group_add", slowly)
    monkeypatch.setattr(waiting, "LEAVING_SECONDS", 0)
    waiter = await poll(1, listens=False)
    await soon(steps.get())
    waiter.incoming.put_nowait({"type": "http.disconnect"})
    await soon(waiter.answer)
    may_go_on.set()
    await soon(asyncio.gather(*listeners(), return_exceptions=True))
    assert steps.get_nowait() == "finished"
