"""When SQLite cannot be written, a move is refused in words and nothing is confirmed."""

import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest

from tests.faults.sites import seat_tables, tabs
from tests.support.installation import Installation


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("storage"))
    site.running = site.serve(DJANGO_SETTINGS_MODULE="tests.faults.impatient_settings")
    site.tables = seat_tables(site, full_disk={}, locked_database={})
    yield site
    site.stop_servers()


def connect(site):
    return closing(sqlite3.connect(site.folder / "rummy.sqlite3", timeout=60))


def times_stored(site, command):
    with connect(site) as database:
        query = "SELECT count(*) FROM games_move WHERE command_id = ?"
        return database.execute(query, [command]).fetchone()[0]


@contextmanager
def full_disk(site):
    """The system refuses every write that the server makes to any file."""
    if sys.platform != "linux":
        pytest.skip("needs Linux, to limit another process's files")
    import resource

    before = resource.prlimit(site.running.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(site.running.pid, resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.prlimit(site.running.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def locked_database(site):
    with connect(site) as database:
        database.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize("outage", [full_disk, locked_database])
@pytest.mark.slow
async def test_a_move_is_refused_and_can_be_made_once_the_outage_ends(site, outage):
    name, server = outage.__name__, site.running
    async with tabs(site.tables[name], (0, server), (1, server)) as (north, east):
        with outage(site):
            async with tabs(site.tables[name], (0, server)) as [opened_meanwhile]:
                for page in (north, opened_meanwhile):
                    refusal = await page.move("draw", name)
                    assert f'data-command="{name}" data-code="unsaved"' in refusal
                    assert "could not save that: its disk may be full or busy" in refusal
                    assert not page.evidence.confirmed
            assert times_stored(site, name) == 0
            assert north.position["version"] == east.position["version"] == 1

        assert await north.move("draw", name) == "confirmed"
        await east.reaches(2)
        assert times_stored(site, name) == 1
