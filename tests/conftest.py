"""Fixtures for every test. Those that need a browser are in tests/browser/conftest.py."""

import gc
import time
from contextlib import suppress
from types import SimpleNamespace
from uuid import uuid4

import pytest
from asgiref.sync import SyncToAsync
from django.core.management import CommandError, call_command
from django.db import OperationalError, connections
from django.utils import translation

from rummy_site.server import GC_THRESHOLDS
from tests.support.server import ROOT, Server, database_url

pytest_plugins = ["tests.support.installation_fixtures", "tests.support.push"]

BROWSER_TESTS = ROOT / "tests/browser"
DATABASE_FIXTURES = {"db", "transactional_db"}
LASTING_TABLES = {"django_content_type", "auth_permission"}
RUNNING_SERVER = pytest.StashKey[Server]()

# As in the server: at Python's own threshold, collecting takes a share of the whole run.
gc.set_threshold(*GC_THRESHOLDS)


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(BROWSER_TESTS):
            item.add_marker("browser")
        if DATABASE_FIXTURES & set(item.fixturenames) or item.get_closest_marker("django_db"):
            item.add_marker("database")
    result = yield
    # Playwright's event loop stays in the thread once started, so its tests come last.
    items.sort(key=lambda item: ("browser" in item.fixturenames, "server" in item.fixturenames))
    return result


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """PostgreSQL will not drop a database that the thread of async tests is still connected to."""
    yield
    SyncToAsync.single_thread_executor.submit(connections.close_all).result()


@pytest.fixture(scope="session", autouse=True)
def _lasting_content_types():
    """A flush would give them new ids, while a running server remembers the old ones."""

    def sql_flush(style, connection, **options):
        tables = connection.introspection.django_table_names(only_existing=True)
        return connection.ops.sql_flush(style, sorted(set(tables) - LASTING_TABLES), **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("django.core.management.commands.flush.sql_flush", sql_flush)
        yield


@pytest.fixture(autouse=True)
def _fresh_start(request, settings):
    """No rate limit, language or running server is left over from the test before."""
    cache = settings.CACHES["default"]
    settings.CACHES = settings.CACHES | {"default": {**cache, "KEY_PREFIX": uuid4().hex}}
    translation.deactivate()
    running = request.config.stash.get(RUNNING_SERVER, None)
    if running and "server" not in request.fixturenames:
        running.stop()


@pytest.fixture(autouse=True)
def limits_clock(monkeypatch):
    """No rate limit's window turns over in this process, until a test adds to `seconds`."""
    clock = SimpleNamespace(seconds=0, time=lambda: clock.seconds, monotonic=time.monotonic)
    monkeypatch.setattr("games.web.limits.time", clock)
    return clock


@pytest.fixture(scope="session")
def _shared_server(request, django_db_setup, tmp_path_factory):
    from django.conf import settings

    shared = Server(
        tmp_path_factory.mktemp("server"),
        DATABASE_URL=database_url(),
        RUMMY_SECRET_KEY=settings.SECRET_KEY,
        RUMMY_BOT_PAUSE="0.05",
        RUMMY_WORKERS="1",
    )
    request.config.stash[RUNNING_SERVER] = shared
    yield shared
    shared.stop()


@pytest.fixture
def server(_shared_server, transactional_db):
    """Daphne, on the database that the test's ORM uses. One process serves test after test.

    `server.stop()`, `.start()` and `.restart(RUMMY_NEXT_DEAL="1")` keep the port; the next test
    gets the usual settings back. Its log is shown when a test fails.
    """
    shared = _shared_server
    if shared.overrides or not shared.is_running:
        shared.restart()
    seen = len(shared.log)
    yield shared
    print(shared.log[seen:], end="")
    # A bot may be in mid-move, and PostgreSQL then calls a deadlock. Empty the tables here, where
    # that does no harm; pytest-django's own flush follows on a server with nothing left to do.
    for _ in range(3):
        with suppress(CommandError, OperationalError):
            call_command(
                "flush", interactive=False, reset_sequences=False, inhibit_post_migrate=True
            )
            break
