import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.models import User
from games.engine.notation import parse_move
from games.live import absence, agreements, calls, mail, presence, turns
from games.live.finding import listing
from games.live.models import Proposal
from games.push.models import Notice
from tests.support.push import send_waiting
from tests.support.tables import Game, stacked

PLAY = ("draw", "play 5C 5D 5S")


@pytest.fixture
def game(push_service, deal):
    """North is at the table and in turn. East is away, and has `game.phone`."""
    game = Game().arrive(0).start(deal)
    game.phone = push_service.subscribe(game.users[1])
    return game


def look(game, number, *, hidden):
    presence.look(game.pk, game.users[number].pk, f"test-{game.slug}-{number}", hidden=hidden)


def finish_turn(game):
    seat = game.scene.state.turn
    while game.scene.state.turn == seat:
        game.move(turns.move_for_the_clock(game.scene.view(seat)))


def test_a_turn_is_told_once_with_names_and_no_card(game):
    before = timezone.now()
    game.move(*PLAY)
    assert Notice.objects.get().due_at >= before + calls.GRACE
    send_waiting()
    game.leave(0)
    game.arrive(0, 1).move("draw").leave(1)
    send_waiting()
    [message] = game.phone.got
    del message["headers"]
    assert message == {
        "title": "Your turn",
        "body": "Your game with \u2068North\u2069 has started.",
        "path": game.path,
        "tag": game.path,
        "lang": "en",
        "dir": "ltr",
    }
    finish_turn(game)
    finish_turn(game)
    send_waiting()
    assert [one["body"] for one in game.phone.got[1:]] == ["In your game with \u2068North\u2069."]
    assert Notice.objects.count() == 1


def test_each_device_is_told_in_its_own_language(game, push_service):
    persian = push_service.subscribe(game.users[1], "fa")
    game.move(*PLAY)
    send_waiting()
    [message] = persian.got
    assert (game.phone.titles, message["dir"]) == (["Your turn"], "rtl")
    assert not re.search("[A-Za-z]", message["title"] + message["body"].replace("North", ""))


def test_none_comes_while_the_table_is_on_a_screen_and_one_once_it_is_not(game):
    game.arrive(1).move(*PLAY)
    assert not Notice.objects.exists()
    look(game, 1, hidden=True)
    look(game, 1, hidden=False)
    send_waiting()
    assert not game.phone.got
    look(game, 1, hidden=True)
    send_waiting()
    assert game.phone.titles == ["Your turn"]


def test_a_page_in_the_background_is_not_looking(game):
    game.arrive(1)
    look(game, 1, hidden=True)
    game.move(*PLAY)
    send_waiting()
    assert game.phone.titles == ["Your turn"]


@pytest.mark.parametrize(
    "meanwhile",
    [
        finish_turn,
        lambda game: agreements.propose(game.pk, game.host, Proposal.PAUSE),
        lambda game: absence.call_stand_in(game.pk, game.host, game.seat_id(1)),
        lambda game: game.match.delete(),
    ],
)
def test_what_is_no_longer_so_is_not_sent(game, push_service, meanwhile):
    game.move(*PLAY)
    push_service.answers.append((500, {}))
    send_waiting()
    meanwhile(game)
    send_waiting()
    assert (push_service.connections, game.phone.got) == (1, [])


def test_a_timed_turns_notice_lasts_no_longer_than_its_clock(push_service, deal):
    game = Game(turn_seconds=600).arrive(0).start(deal)
    phone = push_service.subscribe(game.users[1])
    game.move(*PLAY)
    send_waiting()
    assert 0 < int(phone.got[0]["headers"]["TTL"]) <= 600


def test_a_start_is_told_to_those_who_are_away_and_to_the_first_mover_as_a_turn(push_service):
    game = Game(people=3)
    phones = [push_service.subscribe(user) for user in game.users]
    game.arrive(2).start(stacked("AS", "2S", "3S"))
    send_waiting()
    assert [phone.titles for phone in phones] == [["Your turn"], ["The cards are dealt"], []]


def test_a_start_is_told_again_after_a_stranger_who_never_moved(push_service, sweep):
    game = Game(people=3).arrive(0, 1, 2)
    listing.set_listed(game.pk, game.host, True)
    phone = push_service.subscribe(game.users[2])
    look(game, 2, hidden=True)
    game.start(stacked("AS", "2S", "3S"))
    send_waiting()
    game.wait(seconds=61)
    sweep()
    game.host = game.users[1]
    game.start(stacked("AS", "2S"))
    send_waiting()
    assert phone.titles == ["The cards are dealt"] * 2


def test_a_seat_that_a_program_plays_is_not_called(game):
    game.match.seats.filter(number=1).update(program=True)
    game.arrive(0).move(*PLAY)
    assert not Notice.objects.exists()


def test_a_game_against_the_computer_alone_calls_nobody(push_service, deal):
    game = Game(people=1, bots=["beginner"])
    phone = push_service.subscribe(game.host)
    game.start(deal)
    send_waiting()
    assert not phone.got


def test_a_move_asks_nothing_about_notices_when_nobody_has_a_device(transactional_db, deal):
    game = Game().start(deal)
    with CaptureQueriesContext(connection) as queries:
        for number, move in enumerate(PLAY):
            position = 1 + number
            turns.submit(game.pk, 0, parse_move(move), position, move, user_id=game.host.pk)
    assert len(queries) > 0
    assert not [query for query in queries if "push_" in query["sql"]]


@pytest.fixture
def mailed(game, settings):
    settings.RUMMY_MAIL = True
    User.objects.filter(pk=game.users[1].pk).update(email="east@example.org")
    mail.ask_for_mail(game.pk, User.objects.get(pk=game.users[1].pk), True)
    return game.move(*PLAY)


def test_mail_follows_a_notification_only_if_the_turn_still_waits_hours_later(
    mailed, sweep, mailoutbox
):
    mailed.wait(minutes=2)
    sweep()
    send_waiting()
    mailed.wait(hours=5)
    sweep()
    assert (len(mailed.phone.got), len(mailoutbox)) == (1, 0)
    mailed.wait(hours=1)
    sweep()
    assert (len(mailed.phone.got), len(mailoutbox)) == (1, 1)


def test_mail_does_not_wait_for_a_notification_that_has_failed(
    mailed, push_service, sweep, mailoutbox
):
    push_service.answers.append((500, {}))
    send_waiting()
    mailed.wait(minutes=2)
    sweep()
    assert len(mailoutbox) == 1
