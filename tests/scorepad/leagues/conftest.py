import datetime

import pytest

from tests.support.leagues import Club, client_of


@pytest.fixture
def club(db):
    return Club()


@pytest.fixture
def noon(monkeypatch):
    """Stop the clock, for tests that reckon from today."""
    now = datetime.datetime(2030, 3, 14, 12, tzinfo=datetime.UTC)
    monkeypatch.setattr("django.utils.timezone.now", lambda: now)


@pytest.fixture
def organiser(club):
    """A browser that is signed in as the club's organiser."""
    return client_of(club.organiser)
