import pytest
from channels.db import database_sync_to_async as in_database
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.db import transaction

from scorepad.pad.routing import socket_patterns
from scorepad.pad.sharing import renew_link
from scorepad.pad.undo import next_undo

from .helpers import add, holder, new_pad

pytestmark = pytest.mark.django_db(transaction=True)
PATIENCE = 20


async def connect(match, user, page=""):
    socket = WebsocketCommunicator(URLRouter(socket_patterns), f"/ws/pad/{match.slug}/{page}")
    socket.scope["user"] = user
    await socket.connect(PATIENCE)
    return socket


@pytest.mark.parametrize("page", ["", "tv/"])
async def test_a_watcher_follows_the_rounds_until_the_link_is_replaced(page):
    match = await in_database(new_pad)()
    socket = await connect(match, await in_database(holder)(match, "watch"), page)
    await in_database(add)(match, "0,7,30")
    assert "+62" in await socket.receive_from(PATIENCE)
    await in_database(renew_link)(match.created_by, match, "watch")
    assert (await socket.receive_output(PATIENCE))["code"] == 4403
    await socket.disconnect()


async def test_a_watcher_can_change_nothing_over_the_socket():
    match = await in_database(new_pad)("0,7,30")
    change = await in_database(next_undo)(match)
    socket = await connect(match, await in_database(holder)(match, "watch"))
    for action in ("undo", "redo", "finish", "stop", "resume"):
        await socket.send_json_to({"action": action, "change": change.pk})
        assert "not make that change" in await socket.receive_from(PATIENCE)
    await socket.disconnect()
    assert await in_database(match.changes.count)() == 1


async def test_changes_that_pile_up_are_drawn_once():
    match = await in_database(new_pad)()
    socket = await connect(match, match.created_by)
    await in_database(transaction.atomic(lambda: [add(match, "0,1,2") for _ in range(5)]))()
    await socket.receive_from(PATIENCE)
    await socket.send_json_to({"action": "nothing"})
    assert "live-notice" in await socket.receive_from(PATIENCE)
    await socket.disconnect()
