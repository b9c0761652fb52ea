"""The socket of a league's pages. It says only that something changed.

Each page then fetches itself, with its own season and order, and any rebuild of the standings
runs in that request's thread instead of the one that all sockets share.
"""

from typing import Any

from django.http import HttpRequest

from games.web.consumers import Frame, LiveConsumer

from .models import League
from .permissions import LOOK


class LeagueConsumer(LiveConsumer):
    model = League
    permission = LOOK

    def find(self, **route: Any) -> League:
        return League.objects.get(slug=route["slug"])

    def draw(self, request: HttpRequest, subject: League) -> Frame:
        return Frame(subject.version, "")
