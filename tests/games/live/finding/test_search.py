"""“Find an opponent”, and what happens when the opponent never moves."""

from dataclasses import replace

import pytest
from django.test import Client

from games.accounts.guests import create_guest
from games.careers import Career
from games.live import seating, tables
from games.live.finding import listing, search
from games.live.models import Table
from games.live.turns import move_for_the_clock
from games.models import Match, Round
from games.web.refusals import Refused
from tests.support.leagues import client_of
from tests.support.tables import Game

from .helpers import DEAL, game_at, guests, holders, listed, searching, shown_to

pytestmark = pytest.mark.django_db


def test_two_first_visitors_who_want_the_same_length_are_dealt_in():
    first, longer, second = Client(), Client(), Client()
    assert 'data-action="find"' in first.get("/play/").text
    waiting = first.post("/play/find/", {"length": "3"}, follow=True)
    assert "Looking for an opponent" in waiting.text
    assert "Play the Rabbit" in waiting.text
    game = game_at(Table.objects.get()).arrive(0)
    assert longer.post("/play/find/", {"length": "5"}).url != game.path
    assert second.post("/play/find/", {"length": "3"}).url == game.path
    scene = game.scene
    assert (scene.playing, scene.rules.rounds, scene.table.turn_seconds) == (True, 3, 60)
    assert scene.table.among_strangers


def test_a_length_that_is_not_offered_is_refused(client):
    assert client.post("/play/find/", {"length": "7"}).status_code == 409
    assert not Match.objects.exists()


def test_asking_again_leads_to_the_same_search_and_then_to_the_same_game():
    north, east, south = guests(3)
    game = searching(north)
    assert search.find(north, 1).pk == game.pk
    assert search.find(east, 1).pk == game.pk
    waiting = searching(south)
    assert {search.find(north, 1).pk, search.find(east, 3).pk} == {game.pk}
    assert listing.sit(waiting.slug, east).pk == game.pk


def test_another_length_replaces_the_search_and_its_page_follows():
    (north,) = guests(1)
    first, second = searching(north, 1), searching(north, 3)
    assert Table.objects.get().pk == second.pk
    assert client_of(north).get(first.path).url == second.path
    assert client_of(create_guest()).get(first.path).status_code == 404


def test_someone_who_has_gone_is_passed_over_and_is_paired_on_coming_back():
    north, east = guests(2)
    away = searching(north)
    away.leave(0)
    away.wait(seconds=20)
    assert "Back to your search" in client_of(north).get("/").text
    later = searching(east)
    search.pair_the_waiting()
    assert Table.objects.count() == 2
    away.arrive(0)
    search.pair_the_waiting()
    assert holders(Table.objects.get()) == [north.pk, east.pk]
    assert away.scene.playing
    assert client_of(east).get(later.path).url == away.path


def test_a_search_that_is_left_ends(sweep):
    left, kept = (searching(user, rounds) for user, rounds in zip(guests(2), (1, 3), strict=True))
    left.leave(0)
    for game in (left, kept):
        game.wait(minutes=6)
    sweep()
    assert Table.objects.get().pk == kept.pk


def test_the_computer_ends_the_search_and_has_no_clock():
    north, east = guests(2)
    game = searching(north, 3)
    for _tap in range(2):
        search.play_the_computer(game.pk, north)
    scene = game.scene
    assert [sitter.bot for sitter in scene.sitters] == ["", "level1"]
    assert (scene.playing, scene.rules.rounds, scene.table.turn_seconds) == (True, 3, 0)
    assert scene.table.round_id
    assert search.find(east, 3).pk != game.pk


def test_an_opponent_who_comes_first_keeps_the_seat_from_the_computer():
    north, east = guests(2)
    game = searching(north)
    search.find(east, 1)
    search.play_the_computer(game.pk, north)
    assert holders(game) == [north.pk, east.pk]


def test_nobody_else_sets_a_search_up_or_joins_it():
    north, east = guests(2)
    game = searching(north)
    assert not seating.join(game.pk, east)
    for write in (
        lambda: seating.add_bot(game.pk, north, "level1"),
        lambda: tables.set_up(game.pk, north, 3, tables.Options(turn_seconds=30)),
        lambda: listing.set_listed(game.pk, north, False),
    ):
        with pytest.raises(Refused):
            write()


def stand_up(game, sweep):
    """Whoever is in turn lets the clock run out. Returns them."""
    absent = game.scene.in_turn.holder_id
    game.wait(seconds=61)
    sweep()
    return next(user for user in game.users if user.pk == absent)


@pytest.mark.parametrize("turns_played", [0, 1])
def test_whoever_never_moves_is_dropped_and_the_other_searches_on(sweep, turns_played):
    north, east, south = guests(3)
    searching(north)
    game = searching(east)
    first = game.scene.in_turn.number
    while turns_played and (scene := game.scene).in_turn.number == first:
        game.move(move_for_the_clock(scene.view(first)))
    absent = stand_up(game, sweep)
    (staying,) = {north, east} - {absent}

    assert game.scene.waiting
    assert holders(game) == [staying.pk]
    assert not Round.objects.exists()
    assert Career(staying).played == Career(absent).played == []
    assert "never moved" in client_of(staying).get(game.path).text
    told = client_of(absent).get(game.path)
    assert (told.status_code, "before your first move" in told.text) == (403, True)
    assert game.slug not in client_of(absent).get("/").text

    assert search.find(south, 1).pk == game.pk
    assert set(holders(game)) == {staying.pk, south.pk}
    assert (game.scene.snapshot.number, game.table.deadline is not None) == (1, True)


def test_someone_dropped_twice_is_not_offered_that_table_again(sweep):
    game, east = listed(), create_guest("East")
    for offered in ([game.slug], []):
        listing.sit(game.slug, east)
        game = game_at(game).arrive(1).start(replace(DEAL, dealer=0))
        assert stand_up(game, sweep) == east
        assert shown_to(east) == offered


def test_a_host_who_never_moves_loses_the_table_to_the_others(sweep):
    game = listed(people=2).start(DEAL)
    north, east = game.users
    assert stand_up(game, sweep) == north
    assert (game.table.owner, game.table.host, game.match.created_by) == (east, east, east)


def test_a_player_who_has_moved_or_is_among_friends_keeps_the_seat(sweep):
    moved = listed(people=2).start(DEAL).move("draw")
    friends = Game(turn_seconds=60).arrive(0, 1).start(DEAL)
    for game in (moved, friends):
        stand_up(game, sweep)
        assert game.scene.playing
        assert game.scene.sitters[0].timeouts == 1


def test_someone_whose_search_is_open_during_another_game_is_not_matched_twice():
    game, south = listed(people=2), create_guest("South")
    waiting = searching(game.users[1])
    assert shown_to(south) == [waiting.slug]
    game.start(DEAL)
    assert shown_to(south) == []
    with pytest.raises(Refused, match="just gone"):
        listing.sit(waiting.slug, south)
    searching(south)
    search.pair_the_waiting()
    assert waiting.scene.waiting


def test_a_deal_that_both_have_left_draws_nobody_new_in(sweep):
    north, east, south = guests(3)
    searching(north)
    game = searching(east)
    game.leave(0, 1)
    stand_up(game, sweep)
    assert search.find(south, 1).pk != game.pk
