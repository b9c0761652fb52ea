import pytest

from games.live import presence
from tests.games.live.conftest import EAST, NORTH
from tests.support.api import Program
from tests.support.tables import Game, stacked


@pytest.fixture(autouse=True)
def _nobody_stays_connected():
    yield
    presence._open.clear()


@pytest.fixture
def deal():
    """North can draw an ace and knock on 3."""
    return stacked(NORTH, EAST, stock="AS 2H 4S 6D 7C 10H")


@pytest.fixture
def game(db, deal):
    return Game().start(deal)


@pytest.fixture
def north(game):
    return Program(game.users[0])


@pytest.fixture
def east(game):
    return Program(game.users[1])
