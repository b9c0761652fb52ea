import asyncio

import pytest

from games.web import lanes
from rummy_site.gateway import admission


class Door:
    """Sockets that stay in their handshake until they are told to go on."""

    def __init__(self):
        self.inside, self.answers, self.go_on = [], {}, asyncio.Event()
        self.application = admission.few_at_a_time(self.inner)

    async def inner(self, scope, receive, send):
        self.inside.append(scope["name"])
        await self.go_on.wait()
        if scope["fails"]:
            raise ZeroDivisionError
        await send({"type": "websocket.accept"})
        await asyncio.Event().wait()

    async def knock(self, count, fails=False):
        async def one(name):
            async def send(message):
                self.answers[name] = message["type"]

            await self.application({"name": name, "fails": fails}, lambda: asyncio.sleep(0), send)

        tasks = [asyncio.create_task(one(name)) for name in range(count)]
        await settle()
        return tasks


async def settle():
    for _ in range(50):
        await asyncio.sleep(0)


@pytest.fixture
def door():
    return Door()


async def test_a_crowd_is_let_in_a_few_at_a_time_and_open_sockets_take_no_place(door):
    await door.knock(7)
    assert door.inside == [0, 1]
    door.go_on.set()
    await settle()
    assert door.answers == dict.fromkeys(range(7), "websocket.accept")


async def test_a_socket_that_waits_too_long_is_refused_before_any_work(door, monkeypatch):
    monkeypatch.setattr(admission, "LONGEST_WAIT", 0.01)
    *_, last = await door.knock(3)
    await last
    assert (door.inside, door.answers) == ([0, 1], {2: "websocket.close"})


async def test_a_handshake_that_fails_gives_up_its_place(door):
    door.go_on.set()
    await asyncio.gather(*await door.knock(5, fails=True), return_exceptions=True)
    assert len(door.inside) == 5
    assert not lanes.arriving().locked()
