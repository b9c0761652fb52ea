from collections import Counter

import pytest

from games.engine.cards import full_pack
from games.engine.errors import BadMeld
from games.engine.moves import DRAW
from games.engine.record import positions, replay
from games.engine.rules import Rules
from games.live import rounds, tables, turns
from games.live.schedule import Job
from games.models import Match, Move
from games.records import record_of
from games.web.refusals import Refused
from tests.support.tables import Game

from .conftest import KNOCK, due

pytestmark = pytest.mark.django_db


def draw(game, seat=0, version=1, command="first", user=None):
    return turns.submit(
        game.pk, seat, DRAW, version, command, user_id=(user or game.users[seat]).pk
    )


def test_a_move_sent_twice_is_made_once(deal):
    game = Game().start(deal)
    assert [draw(game), draw(game), draw(game, version=2)] == [True, False, False]
    assert game.scene.state.drawn == Move.objects.count() == 1


def test_a_double_tap_draws_one_card(deal):
    game = Game().start(deal)
    draw(game)
    with pytest.raises(turns.Stale, match="has changed"):
        draw(game, command="second")
    assert game.scene.state.drawn == 1


def test_nobody_moves_out_of_turn_or_for_another_seat(deal):
    game = Game().start(deal)
    with pytest.raises(turns.Stale, match="not your turn"):
        draw(game, seat=1)
    with pytest.raises(turns.Stale):
        draw(game, user=game.users[1])
    for actor in (turns.Actor.BOT, turns.Actor.CLOCK):
        with pytest.raises(turns.Stale):
            turns.submit(game.pk, 0, DRAW, 1, actor, actor=actor)
    assert not Move.objects.exists()


def test_an_illegal_play_changes_nothing(deal):
    game = Game().start(deal).move("draw")
    before = game.table
    with pytest.raises(BadMeld):
        game.move("play 5C 5D 7H")
    assert (game.table.version, game.table.snapshot) == (before.version, before.snapshot)


def test_a_whole_match_replays_from_its_log_to_its_snapshots_and_scores(sweep):
    game = Game(people=3, rules=Rules(target=100)).start()
    while game.scene.playing:
        game.play_round()
        played = game.table.round.deal.played()
        assert positions(played, game.scene.rules)[-1] == game.scene.snapshot.state
        game.wait(minutes=1)
        sweep()
    record = record_of(game.match)
    assert replay(record).totals == tuple(game.match.seats.values_list("total", flat=True))
    assert replay(record).winners
    first = record.rounds[0].deal.dealer
    assert [one.deal.dealer for one in record.rounds] == [
        (first + index) % 3 for index in range(len(record.rounds))
    ]


def test_live_deals_are_whole_packs_and_differ():
    deals = [Game().start().table.round.deal.played().deal for _ in range(2)]
    assert deals[0].stock != deals[1].stock
    assert Counter(sum(deals[0].hands, deals[0].stock)) == Counter(full_pack(2))


def test_the_next_deal_waits_for_those_present_but_not_for_long(deal, sweep, settings):
    game = Game().start(deal).arrive(0, 1).move(*KNOCK)
    assert [sitter.total for sitter in game.scene.sitters] == [68, 0]
    assert Job.DEAL not in due(game)
    rounds.dismiss_result(game.pk, game.host, 1)
    sweep()
    assert game.scene.between_rounds
    game.wait(seconds=settings.RUMMY_NEXT_DEAL)
    sweep()
    assert game.scene.snapshot.number == 2
    assert [sitter.seen_round for sitter in game.scene.sitters] == [1, 0]


def test_an_absent_player_does_not_hold_up_the_deal(deal, sweep):
    game = Game().start(deal).arrive(0).move(*KNOCK)
    rounds.dismiss_result(game.pk, game.host, 1)
    sweep()
    assert game.scene.snapshot.number == 2


def test_a_computer_moves_after_its_pause_and_is_logged_as_one(deal, sweep):
    game = Game(people=1, bots=["beginner"]).start(deal).move("draw", "play 5C 5D 5S")
    game.wait(minutes=-1)
    sweep()
    assert game.scene.state.drawn == 0
    while game.scene.in_turn.bot:
        game.wait(minutes=2)
        sweep()
    assert set(Move.objects.filter(seat_number=1).values_list("actor", flat=True)) == {"bot"}
    assert not game.match.rated


def test_a_rematch_is_one_table_for_everyone_with_the_same_rules(deal):
    game = Game(rules=Rules(target=25), turn_seconds=60).start(deal)
    with pytest.raises(Refused):
        tables.rematch(game.pk, game.host)
    game.move(*KNOCK)
    again = tables.rematch(game.pk, game.users[1])
    assert tables.rematch(game.pk, game.host) == again
    assert (again.match.rules.target, again.turn_seconds) == (25, 60)
    assert [seat.holder for seat in again.match.seats.all()] == game.users
    assert again.match.status == Match.Status.WAITING
