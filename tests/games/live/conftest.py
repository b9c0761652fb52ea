import pytest
from asgiref.sync import async_to_sync

from games.live import jobs, presence
from games.live.schedule import jobs as jobs_of
from tests.support.tables import stacked

NORTH = "5C 5D 5S 7H 8H 9H JC QC KC 2D"
EAST = "AH 3C 4D 6S 8C 9D JH QS KD 10S"


@pytest.fixture
def deal():
    """North can draw an ace and knock on 3, against East's 71."""
    return stacked(NORTH, EAST, stock="AS 2H 4S 6D 7C 10H")


@pytest.fixture(autouse=True)
def _nobody_connected():
    presence._open.clear()


@pytest.fixture
def sweep(transactional_db):
    """Do whatever is due, as the server's sweep would, until nothing is."""

    def run():
        while claimed := jobs.claim_due(10, set())[0]:
            for table_id in claimed:
                async_to_sync(jobs.run)(table_id)

    return run


def due(game):
    return set(jobs_of(game.scene))


KNOCK = ("draw", "knock 5C 5D 5S / 7H 8H 9H / JC QC KC")
