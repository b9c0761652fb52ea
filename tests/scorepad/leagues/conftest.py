import pytest

from tests.support.leagues import Club, client_of


@pytest.fixture
def club(db):
    return Club()


@pytest.fixture
def organiser(club):
    """A browser that is signed in as the club's organiser."""
    return client_of(club.organiser)
