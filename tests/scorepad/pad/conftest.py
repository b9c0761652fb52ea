import pytest

from games.accounts.models import Player
from scorepad.pad import roster


@pytest.fixture
def league_player(db, monkeypatch):
    """Every match counts as a league's, which has this one more player."""
    player = Player.objects.create(name="Member")
    monkeypatch.setattr(roster, "ROSTERS", [lambda match: [player]])
    return player
