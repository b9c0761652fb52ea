"""One table's players on two Daphne processes, which share only PostgreSQL and Redis."""

import asyncio
import json
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import quote, urlsplit

import psycopg
import pytest

from benchmarks.support.client import legal_move
from games.live.chat import IN_SECONDS, MESSAGES_ALLOWED
from tests.faults.sites import seat_tables, tabs
from tests.support import services
from tests.support.installation import Installation
from tests.support.server import PATIENCE, wait_until

pytestmark = pytest.mark.slow

TABLES = {
    "race": {},
    "bot": {"bots": ["beginner"]},
    "clock": {"turn_seconds": 2},
    "chat": {"people": 3},
    "presence": {},
    "locked": {},
    "frozen": {"bots": ["beginner"]},
    "outage": {},
}
LOCK = """
    SELECT 1 FROM live_table JOIN games_match ON id = match_id WHERE slug = %s
    FOR UPDATE OF live_table
"""
MOVES = """
    SELECT move.version, seat_number, actor, text FROM games_move AS move
    JOIN games_round AS round ON round.id = round_id
    JOIN games_match AS match ON match.id = match_id
    WHERE slug = %s ORDER BY move.version
"""
SEARCHERS = """
import json
from games.accounts.guests import create_guest
from games.live.models import Hall
from tests.support.leagues import client_of
Hall.objects.get_or_create(pk=1)
print(json.dumps([client_of(create_guest()).session.session_key for _ in range(2)]))
"""
SEARCHERS_SEATS = """
    SELECT status FROM games_seat JOIN live_table USING (match_id)
    JOIN games_match ON games_match.id = match_id
    WHERE opening = 'search'
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    if not services.are_installed():
        pytest.skip("needs PostgreSQL and Redis")
    with services.PostgreSQL() as postgresql, services.Redis() as redis:
        site = Installation(
            tmp_path_factory.mktemp("cluster"),
            DATABASE_URL=postgresql.url,
            REDIS_URL=redis.url,
            RUMMY_BOT_PAUSE="0",
        )
        try:
            one, two = site.serve(), site.serve()
            tables = seat_tables(site, **TABLES)
            yield SimpleNamespace(
                site=site, url=postgresql.url, redis=redis, one=one, two=two, **tables
            )
        finally:
            site.stop_servers()


def slug_of(table):
    return table.path.split("/")[-2]


def ask(cluster, query, *values):
    with psycopg.connect(cluster.url) as database:
        return database.execute(query, values).fetchall()


def moves_at(cluster, table):
    return ask(cluster, MOVES, slug_of(table))


async def test_moves_sent_to_both_processes_at_once_are_made_once(cluster):
    async with tabs(cluster.race, (0, cluster.one), (0, cluster.two), (1, cluster.two)) as pages:
        *norths, east = pages
        repeated = await asyncio.gather(*(page.move("draw", "same", 1) for page in norths))
        assert repeated == ["confirmed", "confirmed"]
        plays = zip(norths, ["play 5C 5D 5S", "play 7H 8H 9H"], strict=True)
        rivals = await asyncio.gather(*(page.move(play, version=2) for page, play in plays))
        assert rivals.count("confirmed") == 1
        for page in pages:
            await page.reaches(3)
        _, (*_, winner) = moves_at(cluster, cluster.race)
        assert {f"play {page.position['table']}" for page in pages} == {winner}
        assert east.position["myTurn"]


def test_two_who_search_on_different_processes_at_once_get_one_game(cluster):
    sessions, token = json.loads(cluster.site.python(SEARCHERS)), "t" * 32

    def find(key, server):
        headers = {"Cookie": f"sessionid={key}; csrftoken={token}", "X-CSRFToken": token}
        with closing(HTTPConnection(urlsplit(server.local_url).netloc, timeout=PATIENCE)) as link:
            link.request("POST", "/play/find/", headers=headers)
            return link.getresponse().getheader("Location")

    with ThreadPoolExecutor(2) as pool:
        with psycopg.connect(cluster.url) as holder:
            # Neither can open a table until both have had the chance to find nobody waiting.
            holder.execute("LOCK TABLE games_match IN SHARE MODE")
            first = pool.map(find, sessions, (cluster.one, cluster.two))
            wait_until(lambda: len(ask(cluster, "SELECT 1 FROM pg_locks WHERE NOT granted")) > 1)
        (address,) = set(first)
        assert set(pool.map(find, sessions, (cluster.two, cluster.one))) == {address}
    assert ask(cluster, SEARCHERS_SEATS) == [("playing",), ("playing",)]


async def test_the_computer_takes_one_turn_and_both_processes_show_it(cluster):
    async with tabs(cluster.bot, (0, cluster.one), (1, cluster.two)) as (north, east):
        assert await north.move("draw") == "confirmed"
        await play_until_the_computer_has_moved(north, east)
        log = moves_at(cluster, cluster.bot)
        await east.reaches(len(log) + 1)
    assert [version for version, *_ in log] == list(range(1, north.position["version"]))
    assert {(seat, actor) for _, seat, actor, _ in log} == {
        (0, "person"),
        (1, "person"),
        (2, "bot"),
    }
    assert east.position["table"] == north.position["table"]


async def play_until_the_computer_has_moved(north, east):
    """North has drawn once."""
    assert await north.move("play 5C 5D 5S", version=2) == "confirmed"
    await east.reaches(3)
    while east.position["myTurn"]:
        version = east.position["version"]
        assert await east.move(legal_move(east.position)) == "confirmed"
        await east.reaches(version + 1)
    await north.reaches(east.position["version"])
    await north.until(lambda: north.position["myTurn"])


async def test_a_clock_started_on_one_process_runs_out_once(cluster):
    async with tabs(cluster.clock, (0, cluster.one), (1, cluster.two)) as (north, east):
        for page in (north, east):
            await page.reaches(4)
    *norths_turn, next_move = [*moves_at(cluster, cluster.clock), (4, 1)][:4]
    assert [move[:3] for move in norths_turn] == [(number, 0, "clock") for number in (1, 2, 3)]
    assert next_move[:2] == (4, 1)


async def test_the_chat_limit_counts_messages_to_both_processes(cluster):
    # The count starts afresh every few seconds. If that falls within a try, the next seat tries.
    for seat in range(3):
        async with tabs(cluster.chat, (seat, cluster.one), (seat, cluster.two)) as pages:
            window = time.time() // IN_SECONDS
            for number in range(MESSAGES_ALLOWED + 2):
                await pages[number % 2].send("say", text=f"seat {seat}")
            for page in pages:
                # A socket's messages are handled in order, so this answer comes after them all.
                await page.send("move", move="draw", version=0, command="last")
                await page.until(lambda page=page: page.evidence.refused)
        if window == time.time() // IN_SECONDS:
            break
    said = ask(cluster, "SELECT 1 FROM live_note WHERE text = %s", f"seat {seat}")
    assert len(said) == MESSAGES_ALLOWED


async def test_a_player_is_present_while_any_process_has_their_socket(cluster):
    places = (0, cluster.one), (1, cluster.one), (1, cluster.two)
    async with tabs(cluster.presence, *places) as (north, east_on_one, east_on_two):
        before = east_on_two.version
        await east_on_one.close()
        await north.until(lambda: north.version > before)
        assert north.signs == ["here", "here"]
        await east_on_two.close()
        await north.until(lambda: north.signs == ["here", "away"])


async def test_a_lock_that_is_never_freed_gives_a_clear_error(cluster):
    options = quote("-c lock_timeout=300ms")
    impatient = cluster.site.serve(DATABASE_URL=f"{cluster.url}?options={options}")
    async with tabs(cluster.locked, (0, impatient)) as [north]:
        with psycopg.connect(cluster.url) as holder:
            holder.execute(LOCK, [slug_of(cluster.locked)])
            assert "could not save" in await north.move("draw")
    impatient.stop()
    assert not moves_at(cluster, cluster.locked)


async def test_play_goes_on_without_a_process_that_froze_in_mid_move(cluster):
    table, one, two = cluster.frozen, cluster.one, cluster.two
    async with tabs(table, (0, one), (1, two)) as (north, east):
        with psycopg.connect(cluster.url) as holder:
            holder.execute(LOCK, [slug_of(table)])
            await north.send("move", move="draw", version=1, command="frozen")
            wait_until(lambda: ask(cluster, "SELECT 1 FROM pg_locks WHERE NOT granted"))
            os.kill(one.pid, signal.SIGSTOP)
        # It now holds the table's lock, and says no more.
        try:
            await east.until(lambda: east.signs == ["away", "here"])
            async with tabs(table, (0, two)) as [north_again]:
                assert await north_again.move("draw", "frozen") == "confirmed"
                await play_until_the_computer_has_moved(north_again, east)
        finally:
            os.kill(one.pid, signal.SIGCONT)
        await north.reaches(north_again.position["version"])
    assert len(moves_at(cluster, table)) == north.position["version"] - 1


async def test_an_outage_of_redis_is_logged_without_tracebacks(cluster):
    seen = len(cluster.one.log)
    try:
        async with tabs(cluster.outage, (0, cluster.one)):
            cluster.redis.stop()
            await asyncio.to_thread(wait_until, lambda: "out of reach" in cluster.one.log[seen:])
        await asyncio.to_thread(wait_until, lambda: "not clear up" in cluster.one.log[seen:])
    finally:
        cluster.redis.start()
    assert "Traceback" not in cluster.one.log[seen:]
