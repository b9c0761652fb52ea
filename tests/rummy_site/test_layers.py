import asyncio
import threading
from types import SimpleNamespace

import pytest

from rummy_site import layers


@pytest.fixture
def layer():
    return layers.SingleProcessLayer()


@pytest.fixture
def clock(monkeypatch, layer):
    clock = SimpleNamespace(now=layers.time.monotonic())
    monkeypatch.setattr(layers, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


async def member(layer, group="table"):
    channel = await layer.new_channel()
    await layer.group_add(group, channel)
    return channel


async def reading(layer, channel):
    reader = asyncio.create_task(layer.receive(channel))
    await asyncio.sleep(0)
    return reader


async def test_a_group_hears_what_was_sent_and_nobody_else_does(layer):
    north, east, gone = [await member(layer) for _ in range(3)]
    stranger = await member(layer, "other")
    await layer.group_discard("table", gone)
    message = {"cards": ["AS"]}
    await layer.group_send("table", message)
    message["cards"].clear()
    for channel in (gone, stranger):
        await layer.send(channel, {"first": True})
        assert await layer.receive(channel) == {"first": True}
    assert await layer.receive(north) == await layer.receive(east) == {"cards": ["AS"]}


async def test_a_slow_reader_loses_the_oldest_messages_and_keeps_the_newest(layer):
    channel = await member(layer)
    for version in range(150):
        await layer.group_send("table", {"version": version})
    heard = [(await layer.receive(channel))["version"] for _ in range(layers.BACKLOG)]
    assert heard == list(range(50, 150))


async def test_a_socket_open_for_a_week_still_hears_and_a_crashed_one_is_forgotten(layer, clock):
    patient, _crashed = await member(layer), await member(layer)
    reader = await reading(layer, patient)
    for _ in range(7):
        clock.now += 24 * 3600
        await layer.group_send("other", {})
    assert layer.groups == {"table": {patient}}
    assert set(layer.mailboxes) == {patient}
    await layer.group_send("table", {"version": 1})
    assert await reader == {"version": 1}


async def test_a_socket_that_closes_leaves_nothing_behind(layer):
    channel = await member(layer)
    reader = await reading(layer, channel)
    await layer.group_discard("table", channel)
    reader.cancel()
    await asyncio.wait([reader])
    assert (layer.groups, layer.mailboxes) == ({}, {})


async def test_a_message_from_another_thread_wakes_an_idle_loop(layer):
    # In debug mode a loop refuses a call from another thread that would not wake it.
    asyncio.get_running_loop().set_debug(True)
    reader = await reading(layer, await member(layer))
    threading.Thread(target=asyncio.run, args=[layer.group_send("table", {"n": 1})]).start()
    assert await asyncio.wait_for(reader, 30) == {"n": 1}
