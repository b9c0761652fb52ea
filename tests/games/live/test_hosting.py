import pytest
from django.test import Client

from games.accounts.guests import create_guest
from games.accounts.links import link_for
from games.accounts.models import Player
from games.engine.rules import Rules
from games.live import absence, agreements, chat, seating, tables
from games.live.hints import take_hint
from games.live.models import Note, Proposal
from games.models import Match
from games.permissions import WATCH
from games.web.limits import TooOften
from games.web.refusals import Refused
from tests.support.tables import Game

from .conftest import KNOCK

pytestmark = pytest.mark.django_db


def names(game):
    return [sitter.name for sitter in game.scene.sitters]


def test_seats_fill_with_distinct_names_and_empty_ones_go_at_the_start():
    game = Game(people=2, size=5)
    seating.join(game.pk, create_guest("north"))
    seating.add_bot(game.pk, game.host, "beginner")
    seating.add_bot(game.pk, game.host, "beginner")
    assert not seating.join(game.pk, create_guest("Late"))
    seating.remove(game.pk, game.host, game.seat_id(1))
    assert not game.users[1].has_perm(WATCH, game.match)
    assert names(game.start()) == ["North", "north 2", "Beginner", "Beginner 2"]
    assert len(game.scene.state.hands) == game.table.size == 4


@pytest.mark.parametrize(
    "deed",
    [
        lambda game, user: tables.start(game.pk, user),
        lambda game, user: tables.set_up(game.pk, user, 4, tables.Options()),
        lambda game, user: seating.add_bot(game.pk, user, "beginner"),
        lambda game, user: seating.remove(game.pk, user, game.seat_id(0)),
        lambda game, user: seating.reissue_link(game.pk, user, game.seat_id(0)),
        lambda game, user: absence.call_stand_in(game.pk, user, game.seat_id(0)),
    ],
)
def test_only_the_host_runs_the_table(deed):
    game = Game(size=3)
    with pytest.raises(Refused, match="Only the host"):
        deed(game, game.users[1])


def test_one_player_cannot_start():
    with pytest.raises(Refused, match="takes two"):
        Game(people=1, size=2).start()


def test_a_full_server_refuses_new_tables_and_keeps_the_running_one(settings, deal):
    settings.RUMMY_MAX_TABLES = 1
    game = Game().start(deal).arrive(0)
    with pytest.raises(Refused, match="in use"):
        Game()
    assert game.move("draw").scene.state.drawn == 1


def test_someone_present_takes_over_from_a_host_who_has_gone(deal, sweep):
    game = Game().start(deal).arrive(0, 1)
    game.leave(0)
    game.wait(seconds=11)
    sweep()
    assert game.table.host == game.users[1]
    assert game.arrive(0).table.host == game.host


def test_a_seat_link_moves_the_seat_and_the_first_device_can_take_it_back(deal):
    game, phone = Game().start(deal), Client()
    response = phone.post(link_for(game.match.seats.first(), "seat").path, follow=True)
    assert 'data-card="5C"' in response.text
    with pytest.raises(Refused):
        seating.claim(game.pk, game.users[1], game.seat_id(0))
    assert not game.scene.held_by(game.host.pk)
    seating.claim(game.pk, game.host, game.seat_id(0))
    assert 'data-card="5C"' not in phone.get(game.path).text


def test_the_host_reissues_a_lost_link_in_the_open(deal):
    game = Game().start(deal).arrive(0, 1)
    old = link_for(game.match.seats.last(), "seat")
    with pytest.raises(Refused, match="East is here"):
        seating.reissue_link(game.pk, game.host, game.seat_id(1))
    game.leave(1)
    new = seating.reissue_link(game.pk, game.host, game.seat_id(1))
    assert Client().post(old.path).status_code == 404
    assert Client().post(new.path).status_code == 302
    assert [note.kind for note in Note.objects.order_by("pk")] == [
        Note.Kind.NEW_LINK,
        Note.Kind.MOVED,
    ]


def test_the_computer_sits_in_only_for_someone_away_or_idle(deal):
    game = Game().start(deal).arrive(0, 1).move("draw", "play 5C 5D 5S")
    with pytest.raises(Refused, match="East is here"):
        absence.call_stand_in(game.pk, game.host, game.seat_id(1))
    game.wait(minutes=2)
    absence.call_stand_in(game.pk, game.host, game.seat_id(1))
    assert game.scene.in_turn.level
    assert not game.move("draw").scene.in_turn.level


def test_named_players_claim_their_seats_by_the_join_link(client):
    named = [Player.objects.create(name=name) for name in ("North", "East")]
    table = tables.open_table(create_guest(), Rules(), size=3, players=named, by_agreement=True)
    user = client.post(link_for(table.match, "join").path, follow=True).wsgi_request.user
    seating.claim(table.pk, user, table.match.seats.last().pk)
    assert [seat.holder for seat in table.match.seats.all()] == [None, user]


def test_stopping_drops_the_unfinished_round_and_has_no_winner(deal):
    game = Game().start(deal).move("draw")
    with pytest.raises(Refused, match="finished round"):
        agreements.propose(game.pk, game.host, Proposal.FINISH)
    agreements.propose(game.pk, game.host, Proposal.STOP)
    assert game.match.status == Match.Status.STOPPED
    assert not game.match.rounds.exists()
    assert not game.match.seats.exclude(place=None).exists()
    assert game.table.due_at is None


def test_finishing_early_adds_round_bonuses_only(deal):
    game = Game().start(deal).move(*KNOCK)
    agreements.propose(game.pk, game.host, Proposal.FINISH)
    assert list(game.match.seats.values_list("total", "place")) == [(68 + 25, 1), (0, 2)]


def test_a_loser_cannot_stop_an_agreed_table_alone_even_when_the_other_is_away(deal):
    game = Game(by_agreement=True).start(deal).arrive(0)
    agreements.propose(game.pk, game.host, Proposal.STOP)
    assert game.scene.playing
    agreements.decline(game.pk, game.users[1])
    agreements.propose(game.pk, game.users[1], Proposal.STOP)
    assert game.scene.playing
    agreements.propose(game.pk, game.host, Proposal.STOP)
    assert game.match.stopped


def test_chat_is_short_limited_and_for_players():
    game = Game()
    for speaker, text in [(game.host, " "), (game.host, "x" * 201), (create_guest(), "Hello")]:
        with pytest.raises(Refused):
            chat.say(game.pk, speaker, text)
    with pytest.raises(TooOften):
        [chat.say(game.pk, game.host, "Hello") for _ in range(chat.MESSAGES_ALLOWED + 1)]
    assert Note.objects.count() == chat.MESSAGES_ALLOWED


def test_a_hint_is_seen_by_all_and_makes_the_match_unrated(deal):
    with pytest.raises(Refused, match="does not allow"):
        take_hint((plain := Game().start(deal).move("draw")).pk, plain.host)
    game = Game(hints=True).start(deal).move("draw")
    with pytest.raises(Refused, match="your own turn"):
        take_hint(game.pk, game.users[1])
    assert game.match.rated
    take_hint(game.pk, game.host)
    assert (game.scene.sitters[0].hints_used, game.match.rated) == (1, False)


def test_an_agreed_table_that_allows_hints_is_unrated_from_the_deal():
    assert not Game(by_agreement=True, hints=True).start().match.rated
