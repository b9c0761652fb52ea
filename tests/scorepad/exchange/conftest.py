import pytest

from games.accounts.models import User
from scorepad.exchange import apart
from scorepad.exchange.importing import jobs
from scorepad.leagues.organising import create_league

from .club import Club


@pytest.fixture
def organiser(db):
    return User.objects.create_user("centre", name="Centre", password="a long password")


@pytest.fixture
def club(organiser, tmp_path):
    return Club(create_league("Club", organiser), tmp_path)


@pytest.fixture
def web(client, organiser, monkeypatch):
    """The organiser's browser. Work stays in this process, which holds the test's transaction."""
    monkeypatch.setattr(apart, "run", lambda job, *args, **limits: job(*args))
    monkeypatch.setattr(jobs, "start", lambda job, batch_id, small: job(batch_id))
    client.force_login(organiser)
    return client
