"""People who act at the same moment, each on a connection of their own."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest
from django.db import connection, connections

from games.accounts.guests import create_guest
from games.live import seating
from games.live.finding import challenges, listing, search
from games.live.models import Hall, Table
from games.models import Match, Seat
from games.web.refusals import Refused
from tests.support.server import PATIENCE

from .helpers import finished, game_at, guests, holders, listed, player_of, searching

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def _a_site_in_use(monkeypatch):
    # Making the hall's row would put the first comers in line by itself.
    Hall.objects.create(pk=1)
    # However slow the machine, whoever has asked is still there.
    monkeypatch.setattr(search, "ARRIVING", search.STALLED)


def at_once(*writes):
    """What each returned, or None if it was refused."""
    together = Barrier(len(writes))

    def run(write):
        try:
            connection.ensure_connection()
            together.wait(PATIENCE)
            return write()
        except Refused:
            return None
        finally:
            connections.close_all()

    with ThreadPoolExecutor(len(writes)) as pool:
        return list(pool.map(run, writes))


def test_four_who_each_search_twice_make_two_games():
    users = guests(4)
    found = at_once(*(partial(search.find, user, 1) for user in users * 2))
    assert sorted(Seat.objects.values_list("holder", flat=True)) == [user.pk for user in users]
    assert [match.status for match in Match.objects.all()] == ["playing", "playing"]
    for user, table in zip(users * 2, found, strict=True):
        assert user.pk in holders(table)


def test_the_last_seat_goes_to_one_of_those_who_come_by_the_list_and_by_the_link():
    game = listed()
    first, second, invited = (create_guest() for _ in range(3))
    seated = at_once(
        partial(listing.sit, game.slug, first),
        partial(listing.sit, game.slug, second),
        partial(seating.join, game.pk, invited),
    )
    assert sum(map(bool, seated)) == 1
    assert len(holders(game)) == 2


def test_a_search_ends_in_one_game_whoever_comes_at_once():
    north, east, south = guests(3)
    game = searching(north)
    at_once(
        partial(search.find, east, 1),
        partial(listing.sit, game.slug, south),
        partial(search.play_the_computer, game.pk, north),
        search.pair_the_waiting,
    )
    assert game.scene.playing
    assert (len(holders(game)), game.match.rounds.count()) == (2, 1)


def test_two_challenges_that_cross_make_one_game():
    played = finished()
    tables = at_once(
        *(partial(challenges.challenge, played.users[n], player_of(played, 1 - n)) for n in (0, 1))
    )
    assert len({table.pk for table in tables}) == 1
    assert game_at(tables[0]).scene.playing


def test_a_challenge_is_either_accepted_or_withdrawn():
    played = finished()
    north, east = played.users
    table = challenges.challenge(north, player_of(played, 1))
    accepted, _closed = at_once(
        partial(challenges.accept, east, table.match.slug), partial(seating.close, table.pk, north)
    )
    assert Table.objects.filter(pk=table.pk).exists() == bool(accepted)
