"""A client of the HTTP API, and the manual's example bot."""

import json
import re
from uuid import uuid4

from django.test import Client

from games.programs.tokens import make_token
from tests.support.server import ROOT

EXAMPLE_BOT = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs/programs.md").read_text("utf-8"), re.S
)[0]


class Program:
    """Plays as `user`; with None it has no token."""

    def __init__(self, user):
        self.user, self.token = user, user and make_token(user, "test")
        self.headers = {"Authorization": f"Bearer {self.token}"} if user else {}
        self.client = Client(enforce_csrf_checks=True, headers=self.headers)

    def ask(self, method, path, body=None):
        data = body if isinstance(body, bytes) else "" if body is None else json.dumps(body)
        return self.client.generic(method, f"/api/v1/{path}", data, "application/json")

    def get(self, path):
        response = self.ask("GET", path)
        assert response.status_code == 200, response.text
        return response.json()

    def post(self, path, **body):
        return self.ask("POST", path, body)

    def view(self, game):
        return self.get(f"tables/{game.slug}")

    def move(self, game, move, **fields):
        usual = {"move": move, "version": game.table.position, "command": uuid4().hex}
        return self.post(f"tables/{game.slug}/moves", **usual | fields)


def refusal(response):
    """The status and code of an answer that has the API's shape for errors."""
    assert set(response.json()) == {"error", "message"}, response.text
    assert response.json()["message"]
    return response.status_code, response.json()["error"]
