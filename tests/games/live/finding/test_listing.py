"""The public list, and what holds at a table of strangers."""

import asyncio

import pytest
from channels.db import database_sync_to_async
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.contrib.auth.models import AnonymousUser
from django.urls import reverse

from games.accounts.guests import create_guest
from games.accounts.models import User
from games.accounts.names import rename
from games.engine.rules import Rules
from games.live import agreements, chat, seating, tables
from games.live.finding import consumers, listing
from games.live.models import Proposal, Table
from games.live.routing import socket_patterns
from games.live.schedule import Job
from games.live.strangers import public_name
from games.web.consumers import NO_ACCESS
from games.web.refusals import Refused
from scorepad.leagues.matches.starting import can_bring_in
from tests.games.live.conftest import KNOCK, due
from tests.support.leagues import client_of
from tests.support.pages import OpenForm
from tests.support.server import PATIENCE
from tests.support.tables import Game

from .helpers import DEAL, finished, game_at, holders, listed, searching, shown_to

pytestmark = pytest.mark.django_db


def test_a_table_is_listed_only_by_its_owner_while_it_has_a_host_and_a_seat():
    game, visitor = Game(people=2, size=3).arrive(0), create_guest("West")
    assert shown_to(visitor) == []
    with pytest.raises(Refused, match="just gone"):
        listing.sit(game.slug, visitor)
    with pytest.raises(Refused, match="whoever opened"):
        listing.set_listed(game.pk, game.users[1], True)
    listing.set_listed(game.pk, game.host, True)
    assert (shown_to(visitor), shown_to(game.host)) == ([game.slug], [])
    game.leave(0)
    assert shown_to(visitor) == []
    game.arrive(0)
    for _tap in range(2):
        assert listing.sit(game.slug, visitor).pk == game.pk
    assert len(holders(game)) == 3
    assert shown_to(create_guest()) == []


def test_a_first_visitor_plays_a_search_from_the_list(client):
    game = searching(create_guest("North"))
    assert f'value="{game.slug}"' in client.get("/play/").text
    assert client.post("/play/sit/", {"table": game.slug}).url == game.path
    assert game.scene.playing


def test_whoever_the_host_removed_cannot_sit_down_again():
    game, east = listed(), create_guest("East")
    listing.sit(game.slug, east)
    seating.remove(game.pk, game.host, game.seat_id(1))
    with pytest.raises(Refused, match="just gone"):
        listing.sit(game.slug, east)


def test_strangers_can_go_on_without_an_owner_who_has_gone(sweep):
    game = listed(people=3, size=3)
    east = game.users[1]
    game.leave(0)
    game.wait(seconds=11)
    sweep()
    seating.remove(game.pk, east, game.seat_id(0))
    tables.start(game.pk, east)
    assert (game.scene.playing, game.table.owner) == (True, east)
    assert client_of(game.host).get(game.path).status_code == 403


def test_the_list_can_be_turned_off(settings, client):
    game, private = listed(), Game(people=1, size=2)
    settings.RUMMY_TABLE_LIST = False
    page = client.get("/play/").text
    assert 'data-action="find"' in page
    assert game.slug not in page
    assert "/ws/play/" not in page
    assert "list-table" not in client_of(private.host).get(private.path).text
    with pytest.raises(Refused, match="no public list"):
        listing.sit(game.slug, private.host)
    with pytest.raises(Refused, match="no public list"):
        listing.set_listed(private.pk, private.host, True)


def test_reading_the_list_takes_no_more_queries_for_more_tables(django_assert_num_queries):
    with django_assert_num_queries(1):
        listing.offers()
    for _table in range(3):
        listed()
    with django_assert_num_queries(5):
        assert len(listing.offers()) == 3


async def watch(user):
    socket = WebsocketCommunicator(URLRouter(socket_patterns), "/ws/play/")
    socket.scope["user"] = user
    await socket.connect(PATIENCE)
    await socket.send_json_to({"action": "ping", "version": 0})
    return socket, await socket.receive_output(PATIENCE)


async def test_watchers_share_one_rendering_and_a_block_still_holds(transactional_db, monkeypatch):
    def set_up():
        game, blocked = listed(), create_guest("East")
        game.host.blocks.create(blocked=blocked, name="East")
        return game, [blocked, create_guest("South"), AnonymousUser(), AnonymousUser()]

    def counted(shown):
        renderings.append(shown)
        return listing.list_html(shown)

    renderings = []
    monkeypatch.setattr(consumers, "READ_EVERY_SECONDS", 3600)
    monkeypatch.setattr(consumers, "list_html", counted)
    game, users = await database_sync_to_async(set_up)()
    sockets = [(await watch(user))[0] for user in users]
    audience = consumers._audiences[asyncio.get_running_loop()]

    async def sees_the_table():
        await audience.update()
        return [game.slug in await socket.receive_from(PATIENCE) for socket in sockets]

    assert await sees_the_table() == [False, True, True, True]
    await audience.update()
    assert len(renderings) == 2
    await database_sync_to_async(listing.set_listed)(game.pk, game.host, False)
    assert await sees_the_table() == [False] * 4
    for socket in sockets:
        await socket.disconnect(timeout=PATIENCE)
    await asyncio.wait([audience.task], timeout=PATIENCE)
    assert audience.task.cancelled()


async def test_a_list_that_is_off_has_no_socket(transactional_db, settings):
    settings.RUMMY_TABLE_LIST = False
    _socket, answer = await watch(AnonymousUser())
    assert answer["code"] == NO_ACCESS


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("North Star", "North"),
        ("Zoë", "Zoë"),
        ("علی‌رضا شمالی", "علی‌رضا"),
        ("cheap.example/cards", "cheap"),
        ("CallMeOnThisNumber5550100", "CallMeOnThisNum"),
        ("555 0100", "Kite"),
        ("", "Kite"),
    ],
)
def test_strangers_see_one_plain_word_of_a_name(name, shown):
    assert public_name(User(name=name, username="private", avatar="kite")) == shown


def test_no_typed_text_reaches_a_stranger():
    game, visitor = Game(people=1, size=3).arrive(0), create_guest("East Secret")
    rename(game.host, "North Secret")
    chat.say(game.pk, game.host, "Secret plans")
    listing.set_listed(game.pk, game.host, True)
    client = client_of(visitor)
    assert "Secret" not in client_of(None).get("/play/").text
    listing.sit(game.slug, visitor)
    rename(visitor, "East")
    rename(game.host, "North")
    rename(game.host, "Secret")
    # Taking it off the list changes nothing once a stranger is there.
    listing.set_listed(game.pk, game.host, False)
    with pytest.raises(Refused, match="quick reactions"):
        chat.say(game.pk, game.host, "Secret")
    with pytest.raises(Refused, match="own device"):
        seating.add_companion(game.pk, game.host, "Secret")
    chat.say(game.pk, game.host, "Good game")
    page = client.get(game.path).text
    assert "Secret" not in page
    assert 'id="say"' not in page
    assert [sitter.name for sitter in game.scene.sitters] == ["North", "East"]


def test_a_shared_device_cannot_be_listed():
    game = Game(people=1, size=3)
    seating.add_companion(game.pk, game.host, "East")
    with pytest.raises(Refused, match="own device"):
        listing.set_listed(game.pk, game.host, True)


def test_a_table_that_no_stranger_came_to_becomes_private_again():
    unlisted, solo = listed(), listed(bots=["level1"], size=3).start()
    listing.set_listed(unlisted.pk, unlisted.host, False)
    assert not (unlisted.table.among_strangers)
    assert not (solo.table.among_strangers)


def test_the_clock_and_the_quiet_outlast_a_rematch():
    first = finished(among_strangers=True)
    again = game_at(tables.rematch(first.pk, first.host))
    assert again.table.turn_seconds == 60
    with pytest.raises(Refused, match="always a clock"):
        tables.set_up(again.pk, again.host, 2, tables.Options())
    with pytest.raises(Refused, match="quick reactions"):
        chat.say(again.pk, again.host, "Hello")
    with pytest.raises(Refused, match="East is not here"):
        again.arrive(0).start()
    assert not can_bring_in(first.host).exists()


def test_a_host_has_no_power_over_a_strangers_match():
    game = listed(people=2).start(DEAL)
    game.leave(1)
    agreements.propose(game.pk, game.host, Proposal.STOP)
    assert game.scene.playing
    with pytest.raises(Refused, match="only its own player"):
        seating.reissue_link(game.pk, game.host, game.seat_id(1))
    game.leave(0)
    assert Job.PLAY_OUT in due(game)


def test_the_next_match_against_the_computer_keeps_the_lobbys_clock():
    game = Game(people=1, bots=["level1"], rules=Rules(rounds=1), turn_seconds=120, light_up=False)
    game.arrive(0).start(DEAL).move(*KNOCK)
    review = reverse("coach:review", args=[game.slug, 1])
    for path in (game.path, review):
        client = client_of(game.host)
        address = OpenForm(client, path, "after").send(level="level2").url
        table = Table.objects.get(match__slug=address.split("/")[-2])
        assert tables.Options.of(table) == tables.Options(120, hints=False, light_up=False)
