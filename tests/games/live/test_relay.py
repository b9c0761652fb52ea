"""Another process follows a table from its broadcasts. Here it is this one, made to forget."""

import random
from dataclasses import astuple, replace

import msgpack
import pytest
from django.forms import model_to_dict

from games.bots.strategies import choose_move
from games.engine import state as engine
from games.engine.cards import full_pack
from games.engine.notation import format_cards
from games.live.relay import announced_scene
from games.live.scene import remember
from games.web import broadcast
from tests.support.tables import Game

from .conftest import KNOCK

pytestmark = pytest.mark.django_db


@pytest.fixture
def heard(monkeypatch):
    """Every table's broadcasts, as they would come out of Redis."""
    events = []

    def publish(topic, event):
        if event["type"] == "table.changed":
            events.append(msgpack.unpackb(msgpack.packb(event)))

    monkeypatch.setattr(broadcast, "publish", publish)
    return events


@pytest.mark.parametrize("turn_seconds", [0, 60])
def test_a_round_followed_from_memory_is_the_stored_one(
    heard, turn_seconds, django_assert_num_queries
):
    game = Game(3, turn_seconds=turn_seconds).arrive(0, 1, 2)
    pack = list(full_pack(3))
    random.Random(5).shuffle(pack)
    game.start(engine.deal(pack, 3, 0, game.scene.rules))
    followed, plays = game.scene, 0
    while True:
        game.move(choose_move("greedy", followed.view(followed.state.turn), 0))
        if not (stored := game.scene).state:
            break
        remember(followed)
        with django_assert_num_queries(0):
            followed = announced_scene(game.pk, heard[-1])
        assert astuple(replace(followed, table=None)) == astuple(replace(stored, table=None))
        row = model_to_dict(followed.table, exclude=["snapshot"])
        assert row == model_to_dict(stored.table, exclude=["snapshot"])
        plays += heard[-1]["step"]["move"].startswith("play")
    assert plays > 2


def test_a_broadcast_names_no_card_that_is_not_on_the_table(heard, deal):
    game = Game().start(deal).move("draw", "play 5C 5D 5S", "draw")
    state = game.scene.state
    words = set(str(heard).replace("'", " ").split())
    assert {"5C", "5D", "5S"} <= words
    for hidden in (*state.hands, state.stock):
        assert not words & set(format_cards(hidden).split()) - {"5C", "5D", "5S"}


def test_a_process_that_missed_a_broadcast_must_read_the_database(heard, deal):
    game = Game().start(deal)
    before = game.scene
    game.move("draw", "draw")
    remember(before)
    assert announced_scene(game.pk, heard[-1]) is None


def test_a_broadcast_that_was_overtaken_gives_the_later_scene(heard, deal):
    game = Game().start(deal).move("draw", "draw")
    remember(game.scene)
    assert announced_scene(game.pk, heard[-2]).state.drawn == 2


def test_the_move_that_ends_a_round_is_read_from_the_database(heard, deal):
    game = Game().start(deal).move(KNOCK[0])
    before = game.scene
    game.move(KNOCK[1])
    remember(before)
    assert announced_scene(game.pk, heard[-1]) is None
