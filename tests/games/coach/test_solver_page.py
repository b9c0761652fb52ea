import pytest

from games.bots import pool
from games.bots.budget import OutOfBudget
from games.coach import thinking
from games.engine.notation import format_cards
from games.live import agreements
from games.live.models import Proposal
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def solve(client, table="5H 6H 7H 8H", hand="8C 8S KD", **more):
    return client.get("/learn/solver/", {"table": table, "hand": hand, **more})


def test_a_draft_is_shown_again_and_neither_judged_nor_solved(client):
    response = client.get("/learn/solver/", {"table": "JC QC", "hand": "", "draft": 1})
    assert "JC QC</textarea>" in response.text
    assert not response.context["form"].errors
    assert "problem" not in response.context


def test_the_best_play_is_shown(client):
    response = solve(client)
    assert "The best play leaves a hand worth 10" in response.text
    assert response.text.count("from-hand") == 2
    assert "This hand can go out" in solve(client, hand="8C 8S").text
    assert "There is no play" in solve(client, hand="KD").text


def test_the_joker_rule_decides(client):
    position = {"table": "8H 9H JK=10H", "hand": "6H"}
    assert "There is no play" in solve(client, **position).text
    assert "This hand can go out" in solve(client, **position, jokers="free").text


@pytest.mark.parametrize(
    ("table", "hand"),
    [
        ("7h 8h 9h th", "tc ts"),
        ("7♥️ 8♥️ 9♥️ 10♥️ /", "10♣,10♠"),
        ("۷H ۸H ۹H ۱۰H", "\u200f۱۰C، ۱۰S"),
        ("2c 2d jk = 2s\r\n\r\n7H 8H 9H 10H", " 10C\n10S "),
    ],
)
def test_cards_may_be_typed_as_people_type_them(client, table, hand):
    assert format_cards(solve(client, table, hand).context["play"].laid) == "10C 10S"


@pytest.mark.parametrize(
    ("table", "hand", "message"),
    [
        ("7H 7H 7S", "2C", "7♥ 7♥ 7♠\u2069 is not a group"),
        ("KH AH 2H", "2C", "an ace is high or low"),
        ("5H 6H JK", "2C", "Say which card the joker stands for"),
        ("", "2C 11H", "“11H” is not a card"),
        ("", "<b>", "“&lt;b&gt;” is not a card"),
        ("5H 6H 7H / 5H 5C 5D", "5H", "only two of each card. Check \u20665♥"),
        ("", "JK JK JK", "only two of each card. Check \u2066JK"),
        ("5H 6H 7H", ",", "Enter at least one card"),
        ("", "2C " * 700, "at most 2000 characters"),
    ],
)
def test_bad_input_is_named_and_kept(client, table, hand, message):
    response = solve(client, table, hand)
    assert message in response.text
    assert "problem" not in response.context
    assert response.context["form"]["hand"].value() == hand


def test_requests_are_rate_limited_and_the_cards_are_kept(client, monkeypatch):
    monkeypatch.setattr(thinking, "ASKS_AN_ADDRESS", 1)
    assert solve(client).status_code == 200
    refused = solve(client)
    assert refused.status_code == 429
    assert "That was too often" in refused.text
    assert "8C 8S KD</textarea>" in refused.text


def test_a_search_that_runs_out_of_budget_says_so(client, monkeypatch):
    async def give_up(*args):
        raise OutOfBudget

    monkeypatch.setattr(pool, "think", give_up)
    assert "too many possibilities" in solve(client).text


def test_it_is_closed_from_the_deal_to_the_end_of_a_rated_match(client):
    game = Game(by_agreement=True)
    client.force_login(game.users[1])
    assert solve(client).status_code == 200

    game.start()
    closed = solve(client)
    assert closed.status_code == 403
    assert game.path in closed.text
    assert "data-card" not in closed.text

    agreements.propose(game.pk, game.host, Proposal.STOP)
    agreements.propose(game.pk, game.users[1], Proposal.STOP)
    assert solve(client).status_code == 200


def test_it_is_open_to_someone_who_plays_the_computer(client):
    game = Game(people=1, bots=["beginner"]).start()
    client.force_login(game.host)
    assert solve(client).status_code == 200
