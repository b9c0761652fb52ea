"""Who is let in when, and what those who wait are told."""

import asyncio

import pytest
from asgiref.sync import sync_to_async

from games.web import lanes
from rummy_site.gateway import admission, busy
from tests.support.server import PATIENCE

ACCEPT, BUSY = {"type": "websocket.accept"}, {"type": "websocket.send", "text": busy.BUSY}


class Caller:
    def __init__(self, application, **scope):
        self.says, self.heard = asyncio.Queue(), asyncio.Queue()
        self.say("connect")
        self.task = asyncio.create_task(application(scope, self.says.get, self.heard.put))

    def say(self, kind):
        self.says.put_nowait({"type": f"websocket.{kind}"})

    async def hear(self):
        return await asyncio.wait_for(self.heard.get(), PATIENCE)


class Door:
    """An application that answers only once it is told to go on."""

    def __init__(self):
        self.inside, self.callers, self.go_on = [], [], asyncio.Event()
        self.admission = admission.few_at_a_time(self.inner)

    async def inner(self, scope, receive, send):
        self.inside.append(scope["number"])
        await receive()
        if scope["steps_aside"]:
            await sync_to_async(lanes.step_aside)()
        await self.go_on.wait()
        if scope["fails"]:
            raise ZeroDivisionError
        await send(ACCEPT)
        while (await receive())["type"] != "websocket.disconnect":
            await self.go_on.wait()
            await send({"type": "websocket.send", "text": "done"})

    async def knock(self, count, path=None, cookie=b"", fails=False, steps_aside=False):
        """Sockets, or with a path, requests."""
        application = self.admission if path else busy.says_when_busy(self.admission)
        scope = {"type": "http" if path else "websocket", "path": path, "fails": fails}
        scope.update(headers=[(b"cookie", cookie)], steps_aside=steps_aside)
        for _ in range(count):
            self.callers.append(Caller(application, number=len(self.callers), **scope))
        await settle()
        return self.callers[-count:]

    async def until_inside(self, count):
        async with asyncio.timeout(PATIENCE):
            while len(self.inside) < count:
                await asyncio.sleep(0.01)


async def settle():
    for _ in range(50):
        await asyncio.sleep(0)


@pytest.fixture
async def door(monkeypatch):
    monkeypatch.setattr(admission, "LONGEST_STAY", 2 * PATIENCE)
    monkeypatch.setattr(busy, "SLOW_SECONDS", 2 * PATIENCE)
    door = Door()
    yield door
    for caller in door.callers:
        caller.task.cancel()
    await asyncio.gather(*(caller.task for caller in door.callers), return_exceptions=True)


async def test_a_crowd_is_let_in_a_few_at_a_time_and_open_sockets_take_no_place(door):
    callers = await door.knock(7)
    assert door.inside == [0, 1]
    assert admission.sockets.longest_wait > 0
    door.go_on.set()
    assert [await caller.hear() for caller in callers] == [ACCEPT] * 7
    assert admission.sockets.longest_wait == 0


async def test_a_handshake_that_fails_gives_up_its_place(door):
    door.go_on.set()
    callers = await door.knock(5, fails=True)
    ends = await asyncio.gather(*(caller.task for caller in callers), return_exceptions=True)
    assert [type(end) for end in ends] == [ZeroDivisionError] * 5


async def test_a_socket_that_waits_is_accepted_once_and_told_at_each_message(door, monkeypatch):
    monkeypatch.setattr(busy, "SLOW_SECONDS", 0)
    *_, last = await door.knock(3)
    assert [await last.hear(), await last.hear()] == [ACCEPT, BUSY]
    last.say("receive")
    assert await last.hear() == BUSY
    assert door.inside == [0, 1]
    door.go_on.set()
    assert (await last.hear())["text"] == "done"


async def test_a_prompt_answer_brings_no_word_of_being_busy(door, monkeypatch):
    monkeypatch.setattr(busy, "SLOW_SECONDS", 0.5)
    door.go_on.set()
    [caller] = await door.knock(1)
    await asyncio.sleep(0.6)
    assert await caller.hear() == ACCEPT
    assert caller.heard.empty()


async def test_a_socket_that_closes_while_it_waits_costs_nothing(door):
    *_, leaver, last = await door.knock(4)
    leaver.say("disconnect")
    await leaver.task
    door.go_on.set()
    await last.hear()
    assert door.inside == [0, 1, 3]


async def test_a_crowd_of_newcomers_holds_up_no_player_file_or_health_check(door):
    await door.knock(5, "/")
    await door.knock(1, "/", cookie=b"csrftoken=a; sessionid=b")
    await door.knock(1, "/static/js/site.js")
    await door.knock(3, "/healthz")
    assert door.inside == [0, 5, 6, 7, 8, 9]


async def test_a_request_that_is_about_to_wait_makes_room(door):
    await door.knock(3, "/", steps_aside=True)
    await door.until_inside(3)
    assert all(caller.heard.empty() for caller in door.callers)


async def test_a_long_request_makes_room_in_time(door, monkeypatch):
    monkeypatch.setattr(admission, "LONGEST_STAY", 0.01)
    await door.knock(3, "/")
    await door.until_inside(3)
    assert all(caller.heard.empty() for caller in door.callers)
