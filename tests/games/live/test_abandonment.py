"""A league match that everyone has left is played out, and one that is only slow is not."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.rules import Rules
from games.live import absence, agreements, servers
from games.live.models import Proposal, Server
from games.models import Match, Move
from tests.support.leagues import client_of
from tests.support.tables import Game


def stand_ins(game):
    return [sitter.stand_in for sitter in game.scene.sitters]


def test_computers_play_an_abandoned_match_to_a_rated_end(deal, sweep, settings):
    settings.RUMMY_BOT_PAUSE = settings.RUMMY_NEXT_DEAL = 0
    game = Game(by_agreement=True, rules=Rules(target=25), turn_seconds=30).start(deal)
    game.wait(days=6)
    sweep()
    assert not Move.objects.exists()
    game.wait(days=2)
    sweep()
    assert (game.match.status, game.match.rated) == (Match.Status.FINISHED, True)
    assert client_of(game.host).get("/learn/solver/").status_code == 200


@pytest.mark.parametrize("seconds", [0, 30])
def test_a_slow_or_paused_match_waits_a_month_from_the_last_visit(deal, sweep, settings, seconds):
    settings.RUMMY_BOT_PAUSE = 600
    game = Game(by_agreement=True, turn_seconds=seconds).start(deal)
    if seconds:
        agreements.propose(game.pk, game.host, Proposal.PAUSE)
    game.wait(days=29)
    game.arrive(0).leave(0)
    game.wait(days=29)
    sweep()
    assert stand_ins(game) == [False, False]
    game.wait(days=2)
    sweep()
    assert stand_ins(game) == [True, True]
    assert not game.scene.paused
    assert stand_ins(game.arrive(0).move("draw")) == [False, True]


def test_weeks_with_the_server_off_do_not_count(deal, sweep):
    game = Game(by_agreement=True).start(deal)
    Server.objects.create(name="before", beat_at=timezone.now() - timedelta(days=40))
    game.wait(days=40)
    servers.beat()
    sweep()
    assert stand_ins(game) == [False, False]


def test_a_friendly_match_waits_for_ever_but_closes_the_solver_for_a_month_only(deal, sweep):
    game = Game().start(deal)
    game.wait(days=29)
    assert client_of(game.host).get("/learn/solver/").status_code == 403
    game.wait(days=400)
    sweep()
    assert stand_ins(game) == [False, False]
    assert client_of(game.host).get("/learn/solver/").status_code == 200


def test_a_match_that_a_player_came_back_to_waits_for_them_again(deal, sweep, settings):
    settings.RUMMY_BOT_PAUSE = 600
    game = Game(by_agreement=True, turn_seconds=30).start(deal)
    game.wait(days=8)
    sweep()
    assert not game.scene.deserted
    game.arrive(0)
    absence.call_stand_in(game.pk, game.host, game.seat_id(0))
    game.leave(0)
    assert game.scene.deserted
