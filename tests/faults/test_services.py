"""A server's connections to PostgreSQL and Redis."""

import asyncio

import psycopg
import pytest
from redis import Redis

from benchmarks.faults.evidence import Sent
from tests.faults.sites import Tab, seat_tables, tabs
from tests.support.server import wait_until

pytestmark = pytest.mark.slow

# A move's commit is written, and then waits for a standby that never answers.
ABSENT_STANDBY = "synchronous_commit = local\nsynchronous_standby_names = absent\n"
HOLD_MOVES = [
    """CREATE FUNCTION hold() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN PERFORM set_config('synchronous_commit', 'on', true); RETURN NEW; END $$""",
    "CREATE TRIGGER hold AFTER INSERT ON games_move FOR EACH ROW EXECUTE FUNCTION hold()",
]
CUT = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE wait_event = 'SyncRep'"
THIRTY_REQUESTS = """
import asyncio, contextvars
from games.web.limits import limit

async def requests():
    for _ in range(30):
        request = asyncio.to_thread(limit, "test", 100, 60)
        await asyncio.create_task(request, context=contextvars.Context())

asyncio.run(requests())
"""


async def test_a_move_whose_commit_is_cut_off_is_not_refused_but_confirmed(empty_site, postgresql):
    # A reload would reach each process at another moment, and could hold this test's own commit.
    (postgresql.folder / "data/postgresql.auto.conf").write_text(ABSENT_STANDBY)
    postgresql.stop()
    postgresql.start()
    empty_site.environment["DATABASE_URL"] = postgresql.url
    server = empty_site.serve()
    table = seat_tables(empty_site, table={})["table"]
    with psycopg.connect(postgresql.url, autocommit=True) as database:
        for statement in HOLD_MOVES:
            database.execute(statement)
        async with tabs(table, (0, server), (1, server)) as (north, east):
            moving = asyncio.create_task(north.move("draw", "doubt"))
            await asyncio.to_thread(wait_until, lambda: database.execute(CUT).fetchall())
            await asyncio.gather(moving, return_exceptions=True)
            assert (north.is_open, north.last_notice) == (False, "")

            again = Tab(table.cookies[0])
            again.evidence.sent["doubt"] = Sent("doubt", 1, "draw")
            await again.open(server.socket_url, table.path)
            assert again.confirmed == "doubt"
            await east.reaches(2)
            await again.close()
        assert database.execute("SELECT command_id FROM games_move").fetchall() == [("doubt",)]


def test_rate_limited_requests_share_a_connection(empty_site, redis):
    with Redis.from_url(redis.url) as observer:
        before = observer.info()["total_connections_received"]
        empty_site.python(THIRTY_REQUESTS, REDIS_URL=redis.url)
        assert observer.info()["total_connections_received"] == before + 1
