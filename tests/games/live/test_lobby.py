"""Every way out of a lobby ends on a page that says what happened."""

from unittest.mock import patch

import pytest
from django.urls import reverse

from games.live import seating, tables
from games.live.models import Table
from games.models import Match
from games.web.refusals import Refused
from tests.support.leagues import client_of
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def test_a_host_who_empties_the_last_seat_closes_the_table():
    game = Game(people=1, size=2)
    seating.remove(game.pk, game.host, game.seat_id(0))
    assert not Match.objects.exists()
    assert "This table is closed" in client_of(game.host).get(game.path).text


def test_a_table_that_its_last_guest_leaves_stays_open_for_its_host():
    game = Game()
    for user in game.users:
        seating.remove(game.pk, user, game.seat_id(0))
    host = client_of(game.host)
    assert "Sit down" in host.get(game.path).text
    for name in ("live:tv", "games:match", "games:record"):
        assert host.get(reverse(name, args=[game.slug])).status_code == 200


def test_its_owner_closes_a_lobby_and_a_second_tap_does_no_harm():
    game = Game()
    for _tap in range(2):
        assert client_of(game.host).post(f"{game.path}close/").url == "/"
    assert "This table is closed" in client_of(game.users[1]).get(game.path).text


def test_a_stand_in_host_cannot_close_a_lobby_and_nobody_a_match():
    game = Game()
    Table.objects.update(host=game.users[1])
    with pytest.raises(Refused, match="whoever opened"):
        seating.close(game.pk, game.users[1])
    Table.objects.update(host=game.host)
    with pytest.raises(Refused, match="already started"):
        seating.close(game.start().pk, game.host)


@pytest.mark.parametrize(("by", "told"), [(0, "The host has removed you"), (1, "You have left")])
def test_whoever_loses_a_seat_in_the_lobby_is_told_why(by, told):
    game = Game()
    seating.remove(game.pk, game.users[by], game.seat_id(1))
    response = client_of(game.users[1]).get(game.path)
    assert (response.status_code, told in response.text) == (403, True)
    assert "North" not in response.text


def test_only_the_hosts_own_seat_on_a_shared_phone_is_badged_host():
    game = Game(size=3)
    seating.remove(game.pk, game.host, game.seat_id(0))
    seating.add_companion(game.pk, game.host, "South")
    seating.add_companion(game.pk, game.host, "North")
    page = client_of(game.users[1]).get(game.path).text
    rows = page.split('id="lobby-seat-')[1:]
    assert [">host<" in row for row in rows] == [False, False, True]
    assert "’s device" in rows[0]


def test_the_host_puts_the_seats_in_any_order_or_shuffles_them_until_the_deal():
    game = Game(people=4, size=5)
    seats = [game.seat_id(number) for number in range(4)]

    def order():
        return list(game.match.seats.values_list("pk", flat=True))

    seating.remove(game.pk, game.host, seats.pop(1))
    for _tap in range(2):
        seating.move_seat(game.pk, game.host, seats[2], 2)
    seating.move_seat(game.pk, game.host, seats[0], 10**30)
    assert order() == seats[::-1]
    assert 'data-send="shuffle_seats"' in client_of(game.host).get(game.path).text
    with pytest.raises(Refused, match="host"):
        seating.shuffle_seats(game.pk, game.users[2])
    with patch("secrets.SystemRandom.shuffle", lambda _self, ids: ids.append(ids.pop(0))):
        seating.shuffle_seats(game.pk, game.host)
    tables.start(game.pk, game.host)
    assert order() == [seats[1], seats[0], seats[2]]
    with pytest.raises(Refused):
        seating.move_seat(game.pk, game.host, seats[0], 1)
