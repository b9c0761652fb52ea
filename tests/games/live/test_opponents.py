"""Choosing an opponent and a picture, and where a finished match leads."""

import re
from dataclasses import replace

import pytest
from django.urls import reverse

from games.bots import pool
from games.bots.strategies import choose_move
from games.engine.rules import Rules
from games.live import agreements, rounds, seating
from games.live.models import Proposal, Table
from games.live.scene import read_scene
from games.live.writes import changing
from games.web.refusals import Refused
from tests.games.live.conftest import EAST, KNOCK, NORTH
from tests.support.leagues import client_of
from tests.support.tables import Game, stacked

pytestmark = pytest.mark.django_db

ONE_ROUND = Rules(rounds=1)
LIGHT_HAND = "AH AD AC 2C 2S 2H 3C 3D 3S 4D"


def won(*bots, rules=ONE_ROUND, people=1):
    hands = [NORTH, EAST, LIGHT_HAND][: people + len(bots)]
    return Game(people, bots, rules).start(stacked(*hands, stock="AS")).move(*KNOCK)


def lost(level, hand):
    """North draws two cards, and the computer knocks on 3."""
    game = Game(1, [level], Rules(rounds=1, draws=2, must_play=False)).start(
        stacked(hand, NORTH, stock="10H 7D AS")
    )
    return game.move("draw", "draw", *KNOCK)


def page_of(game, user=None):
    return client_of(user or game.host).get(game.path).text


def offer_on(page):
    """The fields that the offered match would post."""
    form = re.search(r'<form[^>]* id="onward".*?</form>', page, re.S)
    return dict(re.findall(r'name="(\w+)" value="([^"]*)"', form[0])) if form else {}


def test_a_win_leads_to_one_match_against_the_next_under_the_same_rules():
    rules = Rules(rounds=1, must_play=False, knock_limit=15)
    game = won("level3", rules=rules)
    client, fields = client_of(game.host), offer_on(page := page_of(game))
    assert "Play the Swan" in page
    first, second = (client.post(reverse("live:quick"), fields).url for _tap in range(2))
    scene = read_scene(Table.objects.exclude(pk=game.pk).get())
    assert first == second == scene.table.get_absolute_url()
    assert (scene.rules, scene.sitters[1].bot, scene.playing) == (rules, "level4", True)


def test_only_a_heavy_loss_offers_an_easier_opponent():
    assert offer_on(page_of(lost("level3", EAST)))["level"] == "level2"
    assert not offer_on(page_of(lost("level3", LIGHT_HAND)))


def test_the_review_leads_on_as_the_final_scores_do():
    game = lost("level8", EAST)
    client = client_of(game.host)
    review = client.get(reverse("coach:review", args=[game.slug, 1])).text
    assert f'href="{game.path}"' in review
    assert re.findall(r'name="level" value="(\w+)"', review) == ["level8", "level7"]
    client.post(reverse("live:quick"), offer_on(review))
    assert Table.objects.exclude(pk=game.pk).get().match.rules == game.match.rules


def test_whoever_lost_the_match_is_led_to_the_round_that_cost_the_most():
    game = Game(rules=Rules(rounds=2)).start(stacked(NORTH, EAST, stock="AS")).move(*KNOCK)
    with changing(game.pk) as scene:
        rounds.deal_round(scene.table, replace(stacked(LIGHT_HAND, NORTH, stock="AS"), dealer=0))
    game.move(*KNOCK)
    why = r'href="([^"]*)">(?:(?!</a>).)*Why did I lose'
    first, second = (reverse("coach:review", args=[game.slug, number]) for number in (1, 2))
    # North won the match but lost the last round, and East the other way round.
    assert re.findall(why, page_of(game), re.S) == [second]
    assert re.findall(why, page_of(game, game.users[1]), re.S) == [first]


def test_the_ladder_has_two_ends():
    top = page_of(won("level10"))
    assert ("top of the ladder" in top, offer_on(top)) == (True, {})
    bottom = page_of(lost("level1", EAST))
    assert ("top of the ladder" in bottom, offer_on(bottom)) == (False, {})


def test_only_a_finished_match_against_one_animal_leads_on():
    stopped = won("level3", rules=Rules(rounds=3))
    assert not offer_on(page_of(stopped))
    agreements.propose(stopped.pk, stopped.host, Proposal.STOP)
    for game in (stopped, won("expert"), won("level3", "level4"), won("level3", people=2)):
        assert game.match.is_over
        assert not offer_on(page_of(game))


def gallery_on(page):
    """Each animal's level, with its badge."""
    cards = re.findall(r'<li><button name="level" value="(\w+)"(.*?)</li>', page, re.S)
    return {level: "".join(re.findall("Beaten|Next|Start here", card)) for level, card in cards}


def test_the_gallery_locks_nobody_and_marks_ones_own_way_up(client):
    unmarked = {f"level{rung}": "" for rung in range(1, 11)}
    assert gallery_on(client.get("/play/").text) == unmarked | {"level1": "Start here"}
    page = client_of(won("level4").host).get("/play/").text
    assert gallery_on(page) == unmarked | {"level4": "Beaten", "level5": "Next"}


def test_a_lobby_shows_the_gallery_to_its_host_while_a_seat_is_free():
    game = Game(people=2, size=3)
    assert [len(gallery_on(page_of(game, user))) for user in game.users] == [10, 0]
    seating.add_bot(game.pk, game.host, "level10")
    assert not gallery_on(page_of(game))


def test_an_animal_at_a_table_is_handed_the_same_view_whatever_is_hidden(sweep, monkeypatch):
    handed = []

    async def think(level, view, seed):
        handed.append(view)
        return choose_move(level, view, seed)

    monkeypatch.setattr(pool, "bot_move", think)
    first_views = []
    for rest, stock in (("7H 8H 9H JC QC KC 2D", "AS 2H"), ("2C 4H 6H 9S JD KH QD", "3S 7D")):
        game = Game(1, ["level10"]).start(stacked(f"5C 5D 5S {rest}", EAST, stock=stock))
        game.arrive(0).move("draw", "play 5C 5D 5S").wait(seconds=5)
        handed.clear()
        sweep()
        first_views.append(handed[0])
        game.leave(0)
    assert first_views[0] == first_views[1]


def test_a_picture_chosen_in_the_lobby_is_seen_by_all_and_kept():
    game = Game()
    version = game.table.panels_version
    seating.wear_avatar(game.pk, game.users[1], "kite")
    assert game.table.panels_version > version
    assert game.scene.sitters[1].face == "kite"
    with pytest.raises(Refused, match="no such picture"):
        seating.wear_avatar(game.pk, game.users[1], "dragon")
    with pytest.raises(Refused, match="Only the players"):
        seating.wear_avatar(game.pk, Game().host, "sun")
    game.users[1].refresh_from_db()
    assert game.users[1].avatar == "kite"
