from unittest.mock import AsyncMock

import pytest
from asgiref.sync import sync_to_async

from games.accounts.guests import create_guest
from games.bots import pool
from games.coach import thinking
from games.engine.cards import cards_on
from games.engine.notation import parse_table
from games.engine.rules import Rules
from games.live.models import Note
from tests.support.tables import Game, stacked

from .rounds import DEAL, MOVES, RULES

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    """North has drawn, and can go out by borrowing the 8H."""
    return Game(rules=RULES, hints=True).start(DEAL).move(*MOVES[:5])


def ask(client, game, user=None, data=(("agreed", "1"),)):
    client.force_login(user or game.host)
    return client.post(f"{game.path}hint/", dict(data), headers={"HX-Request": "true"})


def hints_used(game):
    return [sitter.hints_used for sitter in game.scene.sitters]


def test_a_hint_comes_in_three_steps_and_the_last_can_be_played(client, game):
    news, cards, play = ask(client, game).json()["steps"]
    assert news == {"text": "There is a play, and it takes you out!"}
    assert cards["point"] == "8C 4H 8S"
    assert "lay" not in cards
    game.move(f"play {play['lay']}")
    assert game.match.rounds.get().end == "out"


def test_everyone_can_see_that_a_hint_was_used(client, game):
    ask(client, game)
    assert hints_used(game) == [1, 0]
    assert Note.objects.filter(kind=Note.Kind.HINT).count() == 1
    assert not game.match.rated


def test_a_hint_counts_once_for_a_position_however_often_it_is_asked_for(client, game):
    assert ask(client, game).json() == ask(client, game).json()
    assert hints_used(game) == [1, 0]
    assert Note.objects.filter(kind=Note.Kind.HINT).count() == 1
    ask(client, game.move("draw"))
    assert hints_used(game) == [2, 0]


def test_the_advice_knows_nothing_of_hidden_cards(client):
    def advice(other_hand, stock):
        deal = stacked("5H 6H 7H 9C 9D", other_hand, stock=f"KS {stock}")
        game = Game(hints=True, rules=Rules(hand_size=5)).start(deal).move("draw")
        return ask(client, game).json()["advice"]

    assert advice("4H 8H 3H 9H 2H", "9S") == advice("2C 4D QS JD 7C", "AS")
    assert "would draw again first" in advice("2C 4D QS JD 7C", "AS")[0]["text"]


def test_a_rated_match_asks_before_it_gives_a_hint(client, game):
    answer = ask(client, game, data={}).json()
    assert list(answer) == ["question"]
    assert game.match.rated
    assert hints_used(game) == [0, 0]


def test_a_hint_on_a_full_table_keeps_every_table_card(client):
    ranks = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    suits = [" ".join(rank + suit for rank in ranks) for suit in "CDHS"]
    # Each player lays a whole suit.
    hands = [f"{suit} 7{other}" for suit, other in zip(suits, "DHSC", strict=True)]
    game = Game(people=4, hints=True, rules=Rules(hand_size=14))
    game.start(stacked(*hands, stock="JK 2D 3H 4S 9C"))
    for count in range(1, 5):
        game.move("draw", "play " + " / ".join(suits[:count]))
    before = game.move("draw").scene.state.table

    suggested = ask(client, game).json()["steps"][-1]["lay"]

    assert len(cards_on(before)) == 52
    assert set(cards_on(before)) <= set(cards_on(parse_table(suggested)))
    game.move(f"play {suggested}")
    assert game.match.rounds.get().end == "out"


@pytest.mark.parametrize(
    ("hand", "stock", "advice"),
    [
        ("2C 5D 9H JS KC", "7S", "There is no play. Draw again."),
        ("AC AD 2H 2S 3C", "4D", "There is no play, but your hand is low enough to knock."),
        ("9C 9D 9H 2S 3C", "4D", "There is a play, and it lets you knock."),
        ("9C 9D 9H KS QC", "4D", "There is a play."),
    ],
)
def test_the_first_step_says_what_is_possible(client, hand, stock, advice):
    game = Game(hints=True, rules=Rules(hand_size=5, knock_limit=15))
    game.start(stacked(hand, "6C 6D 10H 10S QD", stock=stock)).move("draw")
    assert ask(client, game).json()["steps"][0]["text"] == advice


def test_a_hint_is_refused_with_the_reason_and_not_counted(client, game):
    assert ask(client, game, game.users[1]).text == "Hints are for your own turn."
    assert ask(client, game, create_guest("West")).status_code == 403
    game.move("draw", "draw")
    assert "Draw a card first" in ask(client, game, game.users[1]).text
    assert hints_used(game) == [0, 0]


def test_a_table_without_hints_gives_none(client):
    game = Game().start()
    assert ask(client, game).text == "This table does not allow hints."


def test_hints_are_rate_limited(client, game, monkeypatch):
    monkeypatch.setattr(thinking, "ASKS_A_PERSON", 2)
    assert [ask(client, game).status_code for _ in range(3)] == [200, 200, 429]


def test_a_hint_that_finds_the_queue_full_costs_nothing(client, game, monkeypatch):
    monkeypatch.setattr(pool, "think", AsyncMock(side_effect=pool.Busy))
    response = ask(client, game)
    assert (response.status_code, response.text) == (429, str(thinking.CoachBusy()))
    assert hints_used(game) == [0, 0]
    assert game.match.rated


def test_a_hint_for_a_position_that_has_passed_is_not_counted(client, game, monkeypatch):
    async def think_while_a_card_is_drawn(function, *args):
        await sync_to_async(game.move)("draw")
        return function(*args)

    monkeypatch.setattr(pool, "think", think_while_a_card_is_drawn)
    assert ask(client, game).text == "The table has changed. Ask again."
    assert hints_used(game) == [0, 0]
