import json

import pytest


@pytest.fixture
def attempt(client):
    """Send a move as the board does. Gives the refusal's sentence, or None if it was accepted."""

    def send(path, move, version=0):
        response = client.post(path, {"move": move, "version": version})
        if response.status_code == 204:
            return json.loads(response["HX-Trigger"])["board:refused"]["message"]
        assert response.status_code == 200
        return None

    return send
