"""A hand shows only to its owner, however its seat travels."""

import pytest
from django.test import Client

from games.accounts.guests import create_guest
from games.accounts.links import link_for
from games.live import agreements, seating, tables
from games.live.models import Proposal
from games.models import Seat
from games.web.refusals import Refused
from tests.support.leagues import client_of
from tests.support.tables import Game

pytestmark = pytest.mark.django_db

EASTS_CARD = 'data-card="AH"'


@pytest.fixture
def game(deal):
    """North hosts and is here. East is away."""
    return Game().start(deal).arrive(0)


def reissued(game):
    return seating.reissue_link(game.pk, game.host, game.seat_id(1)).path


def own_link(game, number=1):
    return link_for(Seat.objects.get(pk=game.seat_id(number)), seating.SEAT_ROLE).path


def new_phone(path):
    phone = Client()
    return phone, phone.post(path, follow=True).wsgi_request.user


def holder(game, number=1):
    return game.scene.sitters[number].holder_id


def test_a_reissued_link_is_refused_to_anyone_seated_and_then_still_works(game):
    path = reissued(game)
    assert "You have a seat at this table already" in client_of(game.host).post(path).text
    assert holder(game) == game.users[1].pk
    assert EASTS_CARD in Client().post(path, follow=True).text


def test_parking_ones_own_seat_on_another_device_does_not_free_the_hands(game):
    path = reissued(game)
    new_phone(own_link(game, 0))
    assert "You have a seat at this table already" in client_of(game.host).post(path).text


def test_a_reissued_seat_cannot_be_passed_on_to_an_opponent(game):
    new_phone(reissued(game))
    assert "already" in client_of(game.host).post(own_link(game)).text
    assert len(game.scene.held_by(game.host.pk)) == 1


def test_a_reissued_link_works_once_and_not_after_the_player_is_back(game):
    path = reissued(game)
    game.arrive(1)
    assert "East is here" in Client().post(path).text
    game.leave(1)
    phone, _user = new_phone(path)
    assert "used already" in Client().post(path).text
    assert EASTS_CARD in phone.post(path, follow=True).text


def test_the_owner_is_told_and_takes_the_seat_back_whatever_the_taker_does(game):
    east, seat = game.users[1], game.seat_id(1)
    thief, first = new_phone(reissued(game))
    seating.reissue_link(game.pk, first, seat)
    _phone, second = new_phone(reissued(game))
    kept = own_link(game)
    page = client_of(east).get(game.path).text
    assert "the host gave your seat and its cards to another device" in page

    seating.claim(game.pk, east, seat)
    seating.claim(game.pk, east, seat)
    assert holder(game) == east.pk
    assert not seating.claimable(game.scene, first) + seating.claimable(game.scene, second)
    assert thief.post(kept).status_code == 404
    assert EASTS_CARD not in thief.get(game.path).text


def test_a_replacement_phone_is_an_owner_too(game):
    phone, user = new_phone(reissued(game))
    new_phone(reissued(game))
    assert "Play here" in phone.get(game.path).text
    seating.claim(game.pk, user, game.seat_id(1))
    assert EASTS_CARD in phone.get(game.path).text


def test_the_owner_can_take_the_seat_back_in_a_rematch(game):
    new_phone(reissued(game))
    agreements.propose(game.pk, game.host, Proposal.STOP)
    again = Game.at(tables.rematch(game.pk, game.host).match)
    seating.claim(again.pk, game.users[1], again.seat_id(1))
    assert holder(again) == game.users[1].pk


@pytest.fixture
def shared(deal):
    """North and East began on North's phone."""
    game = Game(people=1, size=2)
    seating.add_companion(game.pk, game.host, "East")
    return game.start(deal)


def test_a_shared_phone_gets_a_companions_seat_back_only_by_its_link(shared):
    new_phone(own_link(shared))
    assert not seating.claimable(shared.scene, shared.host)
    client_of(shared.host).post(own_link(shared))
    assert holder(shared) == shared.host.pk


def test_a_shared_phone_does_not_come_to_own_a_companions_seat_by_reissuing_it(shared):
    _phone, east = new_phone(own_link(shared))
    new_phone(reissued(shared))
    with pytest.raises(Refused, match="Someone else"):
        seating.claim(shared.pk, shared.host, shared.seat_id(1))
    seating.claim(shared.pk, east, shared.seat_id(1))
    assert holder(shared) == east.pk


def test_a_shared_phone_takes_its_owners_seat_back_while_the_other_device_is_away(shared):
    shared.users.append(new_phone(own_link(shared, 0))[1])
    assert not seating.claimable(shared.arrive(1).scene, shared.host)
    shared.leave(1)
    seating.claim(shared.pk, shared.host, shared.seat_id(0))
    assert holder(shared, 0) == shared.host.pk


def test_moving_a_seat_and_opening_the_invitation_again_gives_no_second_one():
    game = Game(size=3)
    new_phone(own_link(game))
    assert not seating.join(game.pk, game.users[1])
    assert seating.join(game.pk, create_guest("South"))


def test_a_device_that_the_seat_has_left_is_told_so(game):
    phone, _user = new_phone(own_link(game))
    seating.claim(game.pk, game.users[1], game.seat_id(1))
    assert "Your seat is now on another device" in phone.get(game.path).text
