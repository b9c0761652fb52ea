"""Who is let in when, and what those who wait are told."""

import asyncio

import pytest
from django.urls import reverse

from games.web import overload
from tests.support.server import PATIENCE

ACCEPT, BUSY = {"type": "websocket.accept"}, {"type": "websocket.send", "text": overload.BUSY}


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
        self.application = overload.door(self.inner, long_writes={"live:new"})

    async def inner(self, scope, receive, send):
        self.inside.append(scope["number"])
        await receive()
        await self.go_on.wait()
        if scope["fails"]:
            raise ZeroDivisionError
        # Windows' clock ticks every 16 ms, and a rest is a multiple of the time spent here.
        await asyncio.sleep(0.02)
        await send(ACCEPT)
        while (await receive())["type"] != "websocket.disconnect":
            await self.go_on.wait()
            await send({"type": "websocket.send", "text": "done"})

    async def knock(self, count, path=None, cookie=b"", fails=False, method="GET"):
        """Sockets, or with a path, requests."""
        scope = {"type": "http" if path else "websocket", "path": path, "fails": fails}
        scope.update(headers=[(b"cookie", cookie)], method=method)
        for _ in range(count):
            self.callers.append(Caller(self.application, number=len(self.callers), **scope))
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
    for lane in (overload.NEWCOMERS, overload.LONG_WRITES):
        monkeypatch.setattr(lane, "stay", 2 * PATIENCE)
    monkeypatch.setattr(overload, "SLOW_SECONDS", 2 * PATIENCE)
    door = Door()
    yield door
    for caller in door.callers:
        caller.task.cancel()
    await asyncio.gather(*(caller.task for caller in door.callers), return_exceptions=True)


async def test_a_crowd_is_let_in_a_few_at_a_time_and_open_sockets_take_no_place(door):
    callers = await door.knock(7)
    assert door.inside == [0, 1]
    door.go_on.set()
    assert [await caller.hear() for caller in callers] == [ACCEPT] * 7


async def test_a_handshake_that_fails_gives_up_its_place(door):
    door.go_on.set()
    callers = await door.knock(5, fails=True)
    ends = await asyncio.gather(*(caller.task for caller in callers), return_exceptions=True)
    assert [type(end) for end in ends] == [ZeroDivisionError] * 5


async def test_a_socket_is_accepted_once_and_told_for_as_long_as_it_waits(door, monkeypatch):
    monkeypatch.setattr(overload, "SLOW_SECONDS", 0.01)
    *_, last = await door.knock(3)
    assert [await last.hear() for _ in range(3)] == [ACCEPT, BUSY, BUSY]
    assert door.inside == [0, 1]
    last.say("receive")
    door.go_on.set()
    while (heard := await last.hear()) == BUSY:
        pass
    assert heard["text"] == "done"


async def test_a_message_that_waits_is_told_so_until_its_socket_ends(door, monkeypatch):
    door.go_on.set()
    [caller] = await door.knock(1)
    assert await caller.hear() == ACCEPT
    monkeypatch.setattr(overload, "SLOW_SECONDS", 0.01)
    door.go_on.clear()
    running = asyncio.all_tasks()
    caller.say("receive")
    assert await caller.hear() == BUSY
    caller.task.cancel()
    await settle()
    assert asyncio.all_tasks() == running - {caller.task}


async def test_a_prompt_answer_brings_no_word_of_being_busy(door, monkeypatch):
    monkeypatch.setattr(overload, "SLOW_SECONDS", 0.5)
    door.go_on.set()
    [caller] = await door.knock(1)
    await asyncio.sleep(0.6)
    assert await caller.hear() == ACCEPT
    assert caller.heard.empty()


async def test_a_crowd_of_newcomers_holds_up_no_player_file_or_health_check(door):
    await door.knock(5, "/")
    await door.knock(1, "/", cookie=b"csrftoken=a; sessionid=b")
    await door.knock(1, "/static/js/site.js")
    await door.knock(3, "/healthz")
    assert door.inside == [0, 5, 6, 7, 8, 9]


async def test_a_view_that_waits_for_a_worker_makes_room(door):
    await door.knock(3, reverse("coach:solver"))
    await door.until_inside(3)
    assert all(caller.heard.empty() for caller in door.callers)


async def test_long_writes_go_one_by_one_with_a_rest_and_hold_up_no_page(door, monkeypatch):
    monkeypatch.setattr(overload.LONG_WRITES, "rest", 10**9)
    monkeypatch.setattr(overload, "LONGEST_REST", 2 * PATIENCE)
    first, _ = await door.knock(2, reverse("live:new"), method="POST")
    door.go_on.set()
    await first.hear()
    for caller in await door.knock(2, reverse("live:new")):
        await caller.hear()
    assert door.inside == [0, 2, 3]


async def test_a_long_request_makes_room_in_time(door, monkeypatch):
    monkeypatch.setattr(overload.NEWCOMERS, "stay", 0.01)
    await door.knock(3, "/")
    await door.until_inside(3)
    assert all(caller.heard.empty() for caller in door.callers)
