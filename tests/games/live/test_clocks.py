from datetime import timedelta

import pytest
from django.utils import timezone

from games.live import absence, agreements, jobs, mail, presence, servers, tables, turns
from games.live.models import DAY, Connection, Proposal, Server, Table
from games.models import Match, Move
from games.web.refusals import Refused
from tests.support.tables import Game

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _time_passes_only_when_a_game_waits(monkeypatch):
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)


@pytest.fixture
def game(deal):
    return Game(turn_seconds=30).start(deal).arrive(0, 1)


def seconds_left(game):
    return (game.table.deadline - timezone.now()).total_seconds()


def test_running_out_draws_and_then_makes_the_least_play_that_is_forced(game, sweep):
    game.wait(seconds=31)
    sweep()
    assert list(Move.objects.values_list("text", "actor")) == [
        ("draw", "clock"),
        ("draw", "clock"),
        ("play 5C 5D 5S", "clock"),
    ]
    assert game.scene.sitters[0].turns_timed_out == 1
    assert seconds_left(game) == 30


def test_a_clock_does_not_run_out_early(game, sweep):
    game.wait(seconds=29)
    sweep()
    assert not Move.objects.exists()


def test_the_host_can_quicken_the_computer(settings):
    settings.RUMMY_BOT_PAUSE = 4
    game = Game(bots=["beginner"]).start().arrive(0, 1)
    while not game.scene.in_turn.bot:
        game.move(turns.move_for_the_clock(game.scene.view(game.scene.state.turn)))
    with pytest.raises(Refused, match="Only the host"):
        tables.set_pace(game.pk, game.users[1], quick=True)
    for quick, seconds in [(True, 1), (False, 4)]:
        tables.set_pace(game.pk, game.host, quick)
        assert game.table.due_at == game.table.moved_at + timedelta(seconds=seconds)


def test_a_draw_does_not_restart_the_clock(game):
    game.wait(seconds=5)
    deadline = game.table.deadline
    assert game.move("draw").table.deadline == deadline


def test_after_two_time_outs_the_computer_sits_in_until_the_player_returns(game, sweep):
    for _ in range(2):
        game.wait(seconds=31)
        sweep()
        while game.scene.in_turn.number == 1:
            game.move(turns.move_for_the_clock(game.scene.view(1)))
    north = game.scene.sitters[0]
    assert (north.stand_in, north.name, game.match.rated) == (True, "North", True)
    game.leave(0)
    north = game.arrive(0).scene.sitters[0]
    assert (north.stand_in, north.was_stood_in, north.turns_timed_out) == (False, True, 2)
    absence.acknowledge(game.pk, game.host)
    assert not game.scene.sitters[0].was_stood_in


def test_a_table_with_nobody_left_pauses_and_keeps_its_time(game, sweep):
    game.wait(seconds=10)
    game.leave(0, 1)
    game.wait(hours=1)
    sweep()
    assert game.scene.paused
    assert not Move.objects.exists()
    assert seconds_left(game.arrive(0)) == 20


def test_a_slow_clock_runs_while_everyone_is_away(deal, sweep):
    game = Game(turn_seconds=DAY).start(deal)
    game.wait(days=1, seconds=1)
    sweep()
    assert game.scene.in_turn.number == 1


def test_pausing_takes_everyone_present_and_stops_moves_and_the_clock(game):
    agreements.propose(game.pk, game.host, Proposal.PAUSE)
    assert not game.scene.paused
    agreements.propose(game.pk, game.users[1], Proposal.PAUSE)
    assert game.table.deadline is None
    with pytest.raises(Refused, match="paused"):
        game.move("draw")
    agreements.resume(game.pk, game.users[1])
    assert game.move("draw").table.deadline


def test_time_that_the_server_was_down_is_given_back(game, sweep):
    Server.objects.create(name="before", beat_at=timezone.now() - timedelta(hours=1))
    game.wait(hours=1)
    servers.beat()
    sweep()
    assert not Move.objects.exists()
    assert seconds_left(game) == 30


def test_the_connections_of_a_dead_process_go_and_this_ones_come_back(game):
    servers.beat()
    Connection.objects.update(server="dead")
    servers.drop_connections_of_the_dead()
    assert not game.scene.present
    presence.reconcile()
    assert game.scene.present == {user.pk for user in game.users}


def test_the_connections_of_the_dead_go_a_few_tables_at_a_time(db, monkeypatch):
    monkeypatch.setattr(servers, "TABLES_AT_ONCE", 2)
    for _ in range(3):
        Game().arrive(0, 1)
    Connection.objects.update(server="dead")

    assert servers.drop_connections_of_the_dead()
    assert Connection.objects.count() == 2
    assert not servers.drop_connections_of_the_dead()
    assert not Connection.objects.exists()


def test_a_job_that_fails_backs_off_and_is_claimed_by_one_process(game):
    waits = []
    for _ in range(3):
        game.wait(minutes=5)
        assert jobs.claim_due(10, set())[0] == [game.pk]
        assert jobs.claim_due(10, set())[0] == []
        waits.append(game.table.due_at - timezone.now())
    assert waits[0] < waits[1] < waits[2]


def test_a_table_that_never_starts_expires(sweep):
    game = Game()
    game.wait(days=6)
    sweep()
    assert Table.objects.exists()
    game.wait(days=2)
    sweep()
    assert not Match.objects.exists()


def test_an_absent_player_who_asked_gets_one_mail_a_turn(deal, sweep, settings, mailoutbox):
    settings.RUMMY_MAIL, settings.RUMMY_PUBLIC_URL = True, "https://rummy.example"
    game = Game().start(deal)
    east = game.users[1]
    with pytest.raises(Refused, match="mail address"):
        mail.ask_for_mail(game.pk, east, True)
    east.email = "east@example.org"
    east.save()
    mail.ask_for_mail(game.pk, east, True)
    game.move("draw", "play 5C 5D 5S")
    for _ in range(2):
        game.wait(minutes=2)
        sweep()
    [sent] = mailoutbox
    assert sent.to == [east.email]
    assert f"https://rummy.example{game.path}" in sent.body
