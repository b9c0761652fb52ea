import pytest

from tests.browser.table.seat import Seat


@pytest.fixture
def sit(new_page):
    """Open a game's page as the player in a seat: `sit(game, 1, "desktop", scheme="dark")`."""

    def open_page(game, number=0, device="phone", **options):
        return Seat(new_page(device, user=game.users[number], **options), game.path)

    return open_page
