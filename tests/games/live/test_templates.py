"""No template is given a route to hidden cards."""

from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from inspect import isfunction

import pytest
from django.db.models import Manager, Model, QuerySet
from django.http import HttpRequest
from django.template import Context, Variable
from django.urls import reverse

from games.engine.notation import format_cards
from games.live import agreements, rounds
from games.live.models import Proposal
from games.live.writes import changing
from games.web.sealed import Sealed
from tests.support.tables import Game, stacked

from .conftest import KNOCK

pytestmark = pytest.mark.django_db
IN_PLAY = stacked("2C 3C 4C 5C 6C 7C 8C 9C 10C JC", "KH 2S 9D 4H QS 7D AS 6H JD 3S", stock="KS 2D")
HIDDEN = (IN_PLAY.hands[1], IN_PLAY.stock)


def steps_from(value):
    """What a loop or one more dot in a template leads to. Methods are left uncalled."""
    if isinstance(value, Manager | QuerySet):
        yield from enumerate([*value.all(), *value.values()])
    elif isinstance(value, Mapping):
        yield from value.items()
    elif isinstance(value, list | tuple | set | frozenset):
        yield from enumerate(value)
    elif isinstance(value, HttpRequest):
        yield "user", value.user
    elif value.__class__.__module__.startswith(("games.", "scorepad.")):
        for name in dir(value):
            if not name.startswith("_") and not isfunction(getattr(value.__class__, name, None)):
                with suppress(Exception):
                    yield name, Variable(f"it.{name}").resolve(Context({"it": value}))


def routes_to_hidden_cards(responses):
    queue = deque(
        item for page in responses for used in page.context for item in used.flatten().items()
    )
    seen = {}
    while queue:
        route, value = queue.popleft()
        key = (value.__class__, value.pk) if isinstance(value, Model) else id(value)
        if key in seen:
            continue
        seen[key] = value
        if isinstance(value, str):
            if any(format_cards(cards) in value for cards in HIDDEN):
                yield route
        elif isinstance(value, tuple) and value in HIDDEN:
            yield route
        else:
            queue.extend((f"{route}.{step}", found) for step, found in steps_from(value))


@pytest.fixture
def pages(deal, client):
    """What North is shown in a second round, and at a lobby and a stopped table meanwhile."""
    game = Game().start(deal).move(*KNOCK)
    with changing(game.pk) as scene:
        rounds.deal_round(scene.table, IN_PLAY)
    lobby, stopped = Game(people=1, size=2), Game().start(deal)
    agreements.propose(stopped.pk, stopped.host, Proposal.STOP)
    game.host.is_superuser = True
    game.host.save()
    client.force_login(game.host)
    paths = ["/", reverse("coach:index"), reverse("coach:replay", args=[game.slug, 1])]
    paths.append(reverse("live:link", args=[game.slug, "watch"]))
    for table in (game, lobby, stopped):
        paths += [table.path, f"{table.path}tv/", reverse("games:match", args=[table.slug])]
    responses = [client.get(path) for path in paths]
    assert {response.status_code for response in responses} == {200}
    return responses


def test_nothing_that_a_template_is_given_leads_to_hidden_cards(pages):
    assert list(routes_to_hidden_cards(pages)) == []


def test_the_walk_finds_the_snapshot_and_the_deal_when_they_are_not_sealed(pages, monkeypatch):
    monkeypatch.delattr(Sealed, "__getitem__")
    routes = " ".join(routes_to_hidden_cards(pages))
    assert ".snapshot.stock" in routes
    assert ".deal.hands" in routes
