"""Fixtures for tests that run the product as its host does."""

import shutil

import pytest

from tests.support import services
from tests.support.installation import Installation


@pytest.fixture(scope="session")
def _migrated(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("migrated"))
    site.output("migrate")
    return site.folder / "rummy.sqlite3"


@pytest.fixture
def empty_site(tmp_path):
    """An installation that has never been started."""
    site = Installation(tmp_path / "data")
    yield site
    site.stop_servers()


@pytest.fixture
def site(empty_site, _migrated):
    """An installation on SQLite, migrated already."""
    shutil.copy(_migrated, empty_site.folder)
    return empty_site


@pytest.fixture
def postgresql():
    if not services.are_installed():
        pytest.skip("needs PostgreSQL and Redis")
    with services.PostgreSQL() as service:
        yield service


@pytest.fixture
def redis(postgresql):
    with services.Redis() as service:
        yield service
