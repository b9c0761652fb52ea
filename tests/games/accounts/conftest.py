import pytest

from games.accounts.guests import create_guest
from games.accounts.models import User

PASSWORD = "seven of hearts"


@pytest.fixture
def north(db):
    return User.objects.create_user("north", "north@example.org", PASSWORD, name="North")


@pytest.fixture
def as_north(client, north):
    client.force_login(north)
    return north


@pytest.fixture
def as_guest(client, db):
    guest = create_guest("East")
    client.force_login(guest)
    return guest
