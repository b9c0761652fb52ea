"""What waiting programs, and people who watch the public list, cost the tables that are playing."""

import asyncio
import itertools
import os
import time
from collections import Counter
from collections.abc import Sequence
from http import HTTPStatus
from pathlib import Path
from typing import NamedTuple

import aiohttp
import django
from websockets.asyncio.client import connect

from benchmarks.figures import Figure
from benchmarks.support.background import between, tables_playing
from benchmarks.support.client import HEARTBEAT_SECONDS, Page
from benchmarks.support.room import allow_many_sockets, percentile
from benchmarks.support.server import EMBEDDED, PATIENCE, Server

PROGRAMS, WATCHERS, LISTED = 500, 200, 10
TABLES, RATE = 10, 25
# As long as a poll waits, so that each phase sees every program ask once.
SECONDS = 25
CHANGE_EVERY_SECONDS = 2


class Load(NamedTuple):
    began: float
    ended: float
    threads: int
    seen: Counter[str]


async def keep_polling(server: Server, path: str, token: str, seen: Counter[str]) -> None:
    headers, timeout = {"Authorization": f"Bearer {token}"}, aiohttp.ClientTimeout(PATIENCE)
    async with aiohttp.ClientSession(server.url, headers=headers, timeout=timeout) as session:
        while True:
            async with session.get(path) as response:
                await response.read()
                seen["polls" if response.status == HTTPStatus.OK else "errors"] += 1


async def keep_watching(server: Server, seen: Counter[str]) -> None:
    async with connect(f"{server.socket_url}/ws/play/", proxy=None, ping_interval=None) as socket:

        async def beat() -> None:
            while True:
                await socket.send('{"action": "ping", "version": 0}')
                await asyncio.sleep(HEARTBEAT_SECONDS)

        async with asyncio.TaskGroup() as group:
            group.create_task(beat())
            while True:
                frame = await socket.recv()
                seen["lists"] += 'id="offers"' in str(frame)


async def keep_changing_the_list(server: Server, lobbies: Sequence[tuple[str, str]]) -> None:
    """Each host in turn lists their table, or takes it off again."""
    hosts = [Page(cookie) for _path, cookie in lobbies]
    for host, (path, _cookie) in zip(hosts, lobbies, strict=True):
        await host.open(server.socket_url, path)
        await host.send("list", listed=True)
    for listed in itertools.cycle((False, True)):
        for host in hosts[: len(hosts) // 2]:
            await asyncio.sleep(CHANGE_EVERY_SECONDS)
            await host.send("list", listed=listed)


async def load(
    server: Server, polls: Sequence[tuple[str, str]], lobbies: Sequence[tuple[str, str]]
) -> Load:
    """Everyone arrives during one phase, evenly, and stays for the next."""
    seen: Counter[str] = Counter()
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(keep_changing_the_list(server, lobbies))]
        arriving = time.monotonic()
        for number, (path, token) in enumerate(polls, start=1):
            tasks.append(group.create_task(keep_polling(server, path, token, seen)))
            while len(tasks) - 1 - number < WATCHERS * number // len(polls):
                tasks.append(group.create_task(keep_watching(server, seen)))
            await asyncio.sleep(arriving + SECONDS * number / len(polls) - time.monotonic())
        began = time.monotonic()
        await asyncio.sleep(SECONDS)
        found = Load(began, time.monotonic(), threads_of(server), seen)
        for task in tasks:
            task.cancel()
    return found


def threads_of(server: Server) -> int:
    return len(list(Path(f"/proc/{server.pid}/task").iterdir()))


def run() -> list[Figure]:
    os.environ.update(EMBEDDED)
    django.setup()
    from benchmarks.support.seating import seat_club
    from benchmarks.support.waiters import open_lobby, seat_programs

    allow_many_sockets()
    with Server() as server:
        polls, lobbies = seat_programs(PROGRAMS), [open_lobby() for _ in range(LISTED)]
        with tables_playing(server.socket_url, seat_club(TABLES), RATE) as timings:
            began = time.monotonic()
            time.sleep(SECONDS)
            ended, threads = time.monotonic(), threads_of(server)
            busy = asyncio.run(load(server, polls, lobbies))
    idle, loaded = between(timings, began, ended), between(timings, busy.began, busy.ended)
    (p99, p99_idle), (median, median_idle) = (
        (percentile(loaded, rank), percentile(idle, rank)) for rank in (99, 50)
    )
    crowd = f"{PROGRAMS} programs waiting and {WATCHERS} people watching the list"
    return [
        Figure(
            f"p99 at running tables with {crowd} ÷ idle",
            p99 / p99_idle,
            at_most=2,
            note=f"{p99:.0f} and {p99_idle:.0f} ms; medians {median:.1f} and {median_idle:.1f} ms",
        ),
        Figure("threads that they add", busy.threads - threads, "", at_most=5),
        Figure(
            "polls that were refused",
            busy.seen["errors"],
            "",
            at_most=0,
            note=f"{busy.seen['polls']} answered",
        ),
        Figure("lists sent to each watcher", busy.seen["lists"] / WATCHERS, "", at_least=2),
    ]
