"""A round's result and the final scores speak to whoever reads them."""

import re

import pytest
from django.utils.html import strip_tags

from games.engine.rules import Rules
from games.live import seating
from tests.support.leagues import client_of
from tests.support.tables import Game, stacked

pytestmark = pytest.mark.django_db
ONE_ROUND = Rules(hand_size=5, rounds=1)
HIGH, LOW = "KC KD QH JS 9D", "AS AD AC 2S 2D"
OUT = "5H 6H 7H 8H 9H", "10H", "play 5H 6H 7H 8H 9H 10H"
KNOCK = "5H 6H 7H 8H 9H", "4C", "knock 5H 6H 7H 8H 9H"


def ended(game, north, drawn, move, east):
    return game.start(stacked(north, east, stock=drawn)).move("draw", move)


def told(game, user):
    """The result's heading, the final one, and whether the page celebrates or offers a review."""
    page = client_of(user).get(game.path).text
    result = re.search(r'id="result-title">(.*?)</h2>', page, re.DOTALL)[1]
    final = re.search(r'id="final".*?<h2[^>]*>(.*?)</h2>', page, re.DOTALL)[1]
    headings = [strip_tags(heading).strip() for heading in (result, final)]
    return *headings, "data-won" in page, "Why did I lose?" in page


@pytest.mark.parametrize(
    ("end", "north", "east"),
    [(OUT, "You went out: +74", "North went out"), (KNOCK, "You knocked: +45", "North knocked")],
)
def test_the_winner_is_cheered_and_the_loser_offered_the_reason(end, north, east):
    game = ended(Game(rules=ONE_ROUND), *end, HIGH)
    assert told(game, game.users[0]) == (north, "You win!", True, False)
    assert told(game, game.users[1]) == (east, "North wins the match", False, True)


def test_an_undercut_is_told_from_both_sides():
    rules = Rules(hand_size=5, rounds=1, knock_limit=10)
    game = ended(Game(rules=rules), KNOCK[0], "9C", KNOCK[2], LOW)
    assert told(game, game.users[0])[0] == "You knocked, and were undercut"
    assert told(game, game.users[1])[0] == "You undercut North: +12"


def test_a_shared_device_is_told_by_name():
    game = Game(people=1, size=2, rules=ONE_ROUND)
    seating.add_companion(game.pk, game.host, "East")
    ended(game, *OUT, HIGH)
    assert told(game, game.host) == ("North went out", "North wins the match", False, False)


@pytest.mark.parametrize(
    ("people", "turn_seconds", "solo", "pause"),
    [(1, 0, True, False), (1, 30, True, True), (2, 0, False, True)],
)
def test_a_lone_player_has_no_chat_and_a_pause_only_for_a_clock(people, turn_seconds, solo, pause):
    game = Game(people=people, bots=["beginner"], turn_seconds=turn_seconds).start()
    page = client_of(game.host).get(game.path).text
    assert ("data-solo" in page, '"what": "pause"' in page) == (solo, pause)
