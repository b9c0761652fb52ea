"""Reading a result, being away and coming back."""

from smtplib import SMTPException

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.utils import timezone

from games.live import absence, agreements, mail, presence, rounds
from games.live.models import Connection, Note, Proposal
from games.models import Move
from tests.games.live.conftest import KNOCK, due
from tests.support.tables import Game

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def reading(deal, sweep):
    """Round 2 has been dealt, and East, who starts it, still has the result open."""
    game = Game(turn_seconds=30).start(deal).arrive(0, 1).move(*KNOCK)
    rounds.dismiss_result(game.pk, game.host, 1)
    game.wait(minutes=1)
    sweep()
    assert game.scene.in_turn.number == 1
    return game


def test_reading_the_result_costs_none_of_the_turn(reading, sweep):
    reading.wait(seconds=40)
    sweep()
    rounds.dismiss_result(reading.pk, reading.users[1], 1)
    assert not Move.objects.filter(actor="clock").exists()
    assert (reading.table.deadline - timezone.now()).total_seconds() <= 30


def test_a_result_left_open_does_not_hold_the_table_for_good(reading, sweep):
    reading.wait(seconds=91)
    sweep()
    assert reading.scene.sitters[1].turns_timed_out == 1


@pytest.fixture
def stood_in(deal):
    game = Game().start(deal).arrive(0, 1)
    absence.call_stand_in(game.pk, game.users[1], game.seat_id(1))
    return game


def returns():
    return Note.objects.filter(kind=Note.Kind.RETURNED).count()


def test_only_a_person_takes_a_seat_back(stood_in):
    east = stood_in.users[1]
    Connection.objects.all().delete()
    presence.reconcile()
    presence.arrive(stood_in.pk, east.pk, "after a blip", in_person=False)
    assert (stood_in.scene.sitters[1].stand_in, returns()) == (True, 0)
    for _ in range(2):
        absence.come_back(stood_in.pk, east)
    assert (stood_in.scene.sitters[1].stand_in, returns()) == (False, 1)


def test_after_the_match_a_player_is_still_told_that_the_computer_played(stood_in, client):
    east = stood_in.users[1]
    agreements.propose(stood_in.pk, stood_in.host, Proposal.STOP)
    client.force_login(east)
    assert "The computer played for you" in client.get(stood_in.path).text
    absence.acknowledge(stood_in.pk, east)
    assert "The computer played for you" not in client.get(stood_in.path).text
    assert not returns()


class Unreliable(EmailBackend):
    failures_left = 0

    def send_messages(self, messages):
        if Unreliable.failures_left:
            Unreliable.failures_left -= 1
            raise SMTPException
        return super().send_messages(messages)


@pytest.fixture
def awaited(deal, settings):
    """It is the turn of East, who is away and has asked for mail."""
    settings.RUMMY_MAIL, settings.EMAIL_BACKEND = True, f"{__name__}.Unreliable"
    game = Game().start(deal)
    east = game.users[1]
    east.email = "east@example.org"
    east.save()
    mail.ask_for_mail(game.pk, east, True)
    return game.move("draw", "play 5C 5D 5S")


def test_a_failed_mail_is_tried_after_longer_waits_and_sent_once(awaited, sweep, mailoutbox):
    Unreliable.failures_left, seen = 2, []
    for minutes in (600, 2, 2, 3, 600):
        awaited.wait(minutes=minutes)
        sweep()
        seen.append((Unreliable.failures_left, len(mailoutbox)))
    assert seen == [(1, 0), (0, 0), (0, 0), (0, 1), (0, 1)]


def test_a_mail_is_given_up_until_the_next_turn(awaited, sweep, mailoutbox):
    Unreliable.failures_left = len(mail.RETRIES) + 1
    for _ in range(len(mail.RETRIES) + 2):
        awaited.wait(days=1)
        sweep()
    assert (Unreliable.failures_left, mailoutbox, due(awaited)) == (0, [], set())
    awaited.move("draw", "draw", "draw", "draw", "play 5C 5D 5S / 7H 8H 9H").wait(minutes=2)
    sweep()
    assert len(mailoutbox) == 1
