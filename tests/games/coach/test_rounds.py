"""The replay, review and try-it-yourself pages."""

from dataclasses import replace

import pytest
from django.utils.html import strip_tags

from games.accounts.guests import create_guest, listed_player
from games.engine.record import Record
from games.engine.scoring import Outcome
from games.engine.state import End
from games.live import rounds, turns
from games.live.writes import changing
from games.models import Move
from games.records import store_records
from tests.support.tables import Game, stacked

from .rounds import (
    DEAL,
    GIFT_DEAL,
    GIFT_MOVES,
    MOVES,
    RULES,
    SPARE_DEAL,
    STRICT,
    WAY_OUT,
    finished_game,
    played,
)

pytestmark = pytest.mark.django_db
PAGES = ["replay/", "review/", "review/5/"]


@pytest.fixture
def game(client):
    game = finished_game()
    client.force_login(game.host)
    return game


def address(match, page, number=1):
    return f"/matches/{match.slug}/rounds/{number}/{page}"


def captions(response):
    bare = str.maketrans("", "", "\u2068\u2069")
    return [frame["caption"].translate(bare) for frame in response.context["frames"]]


def imported(user, *entries):
    players = [listed_player(user, name) for name in ("South", "West")]
    record = Record(("South", "West"), RULES, entries)
    return store_records([(record, players)], created_by=user)[0]


def test_a_replay_has_every_move_with_every_hand(client, game):
    response = client.get(address(game, "replay/"))
    frames = response.context["frames"]
    assert frames[0]["hands"] == ["8C 5H 6H 7H 8H", "KC AD KD KH AS"]
    assert frames[2]["position"]["table"] == "5H 6H 7H 8H"
    assert captions(response)[:3] == [
        "East deals, and North starts.",
        "North draws: 8 of spades.",
        "North lays 4 cards.",
    ]
    assert captions(response)[len(MOVES)] == (
        "East knocks with a hand worth 4. East wins the round, and scores 35."
    )


def test_a_replay_says_when_the_clock_moved(client, game):
    Move.objects.filter(text="play 5H 6H 7H 8H").update(actor=turns.Actor.CLOCK)
    assert captions(client.get(address(game, "replay/")))[2].endswith("Time had run out.")


@pytest.mark.parametrize("page", PAGES)
def test_only_those_who_may_watch_can_open_a_round(client, game, page):
    assert client.get(address(game, page)).status_code == 200
    client.force_login(create_guest("West"))
    assert client.get(address(game, page)).status_code == 403
    client.logout()
    assert client.get(address(game, page)).status_code == 403


@pytest.mark.parametrize("page", PAGES)
def test_a_round_in_play_stays_shut(client, game, page):
    with changing(game.pk) as scene:
        rounds.deal_round(scene.table, DEAL)
    game.move(*MOVES[:7])
    assert client.get(address(game, page, number=2)).status_code == 404


def test_the_review_opens_on_the_visitors_own_seat(client, game):
    assert "<bdi>North</bdi> could have gone out" in client.get(address(game, "review/")).text
    client.force_login(game.users[1])
    page = client.get(address(game, "review/")).text
    assert "<bdi>East</bdi> could have knocked with 4" in page
    assert "could have gone out" not in page
    assert "could have gone out" in client.get(address(game, "review/?seat=0")).text
    assert client.get(address(game, "review/?seat=x")).text.count("could have knocked") == 1


def review_text(client, game, query=""):
    client.force_login(game.host)
    return " ".join(strip_tags(client.get(address(game, f"review/{query}")).text).split())


def test_the_review_tells_the_loser_what_decided_the_round(client):
    game = Game(rules=STRICT).start(GIFT_DEAL).move(*GIFT_MOVES)
    text = review_text(client, game)
    assert "East’s last play needed a card that you could have held back" in text
    assert "The best play would have left a hand worth 20" in text
    assert "East’s last play used 4 cards that you had laid" in text
    assert "Here “you” means" not in text
    assert "East won this round" in review_text(client, game, "?seat=1")
    game.host = game.users[1]
    assert "Here “you” means North" in review_text(client, game, "?seat=0")


def test_cards_that_were_only_built_on_are_not_said_to_have_decided_it(client):
    text = review_text(client, Game(rules=STRICT).start(SPARE_DEAL).move(*GIFT_MOVES))
    assert "East’s last play was built on cards that you had laid" in text
    assert "After drawing again, this was enough" in text
    assert "Had you held" not in text


def test_a_loss_to_the_computer_leads_to_another_game(client):
    game = Game(people=1, bots=["level1"], rules=replace(STRICT, rounds=1))
    text = review_text(client, game.start(GIFT_DEAL).move(*GIFT_MOVES))
    assert "Why Rabbit won" in text
    assert "Rematch" in text


def test_an_undercut_is_explained_and_the_lower_knock_can_be_tried(client, attempt):
    deal = stacked("4S 5S 6S 3S AD", "AC AH AS 2C 2D", stock="4H")
    game = Game(rules=replace(STRICT, knock_limit=10)).start(deal).move("draw", "knock 4S 5S 6S")
    text = review_text(client, game)
    assert "You could have won in turn 1" in text
    assert "You knocked with a hand worth 8" in text
    assert "You can get down to 5" in attempt(address(game, "review/1/"), "knock 4S 5S 6S")
    assert attempt(address(game, "review/1/"), "knock 3S 4S 5S 6S") is None


def test_a_second_try_is_judged_and_changes_nothing_in_the_match(client, game, attempt):
    path, version = address(game, "review/5/"), game.table.version
    assert "you still hold" in attempt(path, "play 4H 5H 6H 7H 8H / KC KD KH")
    assert "must stay there" in attempt(path, "play 4H 5H 6H 7H / 8C 8H 8S")
    assert attempt(path, WAY_OUT) is None
    assert game.table.version == version
    assert client.get(address(game, "review/6/")).status_code == 404
    assert client.get(address(game, "review/99/")).status_code == 404


def test_a_missed_knock_is_tried_with_a_knock(game, attempt):
    path = address(game, "review/3/")
    assert "press Knock" in attempt(path, "play 5H 6H 7H 8H / KC KD KH")
    assert attempt(path, "knock 5H 6H 7H 8H / KC KD KH") is None


def test_the_result_links_only_to_rounds_that_have_their_moves(client):
    user = create_guest("North")
    match = imported(user, played(DEAL, *MOVES), Outcome((9, 2), End.KNOCK, 1))
    client.force_login(user)
    page = client.get(f"/matches/{match.slug}/").text
    assert address(match, "replay/") in page
    assert address(match, "review/") in page
    assert address(match, "replay/", number=2) not in page
    assert client.get(address(match, "replay/", number=2)).status_code == 404


@pytest.mark.parametrize("page", PAGES[1:])
def test_an_imported_round_is_not_solved_for_someone_in_a_rated_match(client, page):
    rated = Game().start()
    match = imported(rated.host, played(DEAL, *MOVES))
    client.force_login(rated.host)
    response = client.get(address(match, page))
    assert response.status_code == 403
    assert "Closed during your match" in response.text


def test_learn_lists_ones_own_rounds_and_nobody_elses(client, game):
    assert address(game, "replay/") in client.get("/learn/").text
    client.force_login(create_guest("West"))
    assert game.slug not in client.get("/learn/").text
