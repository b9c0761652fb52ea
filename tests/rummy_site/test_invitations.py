"""A server that is closed to all but the invited."""

import io

import pytest
from channels.db import database_sync_to_async
from channels.testing import WebsocketCommunicator
from django.core.management import CommandError, call_command
from django.db import transaction
from django.test import Client

from games.accounts.guests import create_guest
from games.accounts.links import link_for
from games.accounts.models import Link, User
from games.codes.issuing import code_for
from games.web.consumers import NO_ACCESS
from rummy_site.gateway.sockets import sockets
from rummy_site.invitations import links
from rummy_site.invitations.gate import invited_only
from scorepad.leagues.permissions import VIEW_LINK
from tests.games.codes.devices import Device
from tests.support.access import World
from tests.support.api import Program
from tests.support.leagues import Club, account, client_of
from tests.support.pages import OpenForm
from tests.support.tables import Game
from tests.test_access import PATIENCE, ROUTES, SOCKETS, address, site_routes

STRANGERS_PAGE = "For invited players"
REACHED_BY_STRANGERS = {
    *("admin", "healthz", "seen"),
    *("set_language", "javascript-catalog", "manifest", "favicon.ico"),
    *("accounts:link", "accounts:sign_in", "accounts:sign_out"),
    *("accounts:reset", "accounts:reset_sent", "accounts:reset_confirm"),
    *("codes:enter", "codes:arrive"),
    *("pad:worker", "pad:shell", "pad:device", "exchange:feed", "leagues:calendar_feed"),
}


@pytest.fixture(autouse=True)
def _closed(settings):
    settings.RUMMY_INVITED_ONLY = True


def invite(*arguments):
    call_command("invite", *arguments, stdout=(printed := io.StringIO()), stderr=io.StringIO())
    return printed.getvalue().strip()


def is_in(browser):
    return browser.get("/rules/").status_code == 200


def comes_in_by(path):
    browser = Client()
    browser.post(path, {"name": "West"})
    return is_in(browser)


def test_a_stranger_reaches_only_the_ways_in_the_feeds_and_what_holds_no_data(db):
    world, reached = World(), set()
    stranger = Client(headers={"hx-request": "true"})
    for name, route in site_routes():
        path = address(world, route, "stranger", ROUTES[name].values)
        for method in ("GET", "POST"):
            with transaction.atomic():
                stranger.cookies.clear()
                answer = stranger.generic(method, path)
                if answer.status_code != 403 or b"for invited players" not in answer.getvalue():
                    reached.add(name)
                transaction.set_rollback(True)
    assert reached == REACHED_BY_STRANGERS


@pytest.mark.parametrize(("language", "words"), [("en", STRANGERS_PAGE), ("fa", "دعوت")])
def test_a_stranger_is_told_kindly_and_can_sign_in_but_not_up(db, client, language, words):
    page = client.get("/rules/", headers={"accept-language": language})
    assert page.status_code == 403
    assert words in page.text
    assert 'href="/account/sign-in/?next=/rules/"' in page.text
    assert client.get("/static/css/site.css").status_code == 200
    assert "/account/sign-up/" not in client.get("/account/sign-in/").text

    north = account("North")
    north.set_password("a long one")
    north.save()
    client.post("/account/sign-in/", {"username": north.username, "password": "a long one"})
    assert is_in(client)
    User.objects.update(is_active=False)
    assert not is_in(client)


def test_a_short_code_lets_in_a_stranger_or_a_guests_other_device(db):
    stranger = Device()
    assert 'href="/code/"' in stranger.get("/").text
    stranger.type("222222")
    assert not is_in(stranger)
    stranger.type(code_for(link=link_for(Club().league, VIEW_LINK)).text)
    assert is_in(stranger)

    first, second = Device(create_guest("West")), Device()
    second.type(first.code_on("/account/devices/"))
    assert not is_in(second)
    OpenForm(first, "/account/devices/", "transfer").send(allow="yes")
    second.post("/code/arrive/")
    assert is_in(second)


def test_a_code_lets_in_a_stranger_though_its_link_is_too_old_to(db):
    lobby, stranger = Game(people=1, size=2), Device()
    link = link_for(lobby.match, "join")
    links.replace(links.current().pk)
    assert not comes_in_by(link.path)
    asked_for_a_name = stranger.type(code_for(link=link).text).url
    assert stranger.post(asked_for_a_name, {"name": "West"}).url == lobby.path


def test_the_api_takes_a_token_and_nothing_else(db):
    assert Program(account("North")).ask("GET", "tables").status_code == 200
    assert Program(None).ask("GET", "tables").status_code == 401
    by_invitation = Program(None).ask("POST", "join", {"invitation": links.current().token})
    assert by_invitation.status_code == 401


def test_a_pad_that_was_begun_offline_is_held_with_the_reason(db, client):
    assert "invited" in client.post("/pad/abc/start/").json()["refused"]["message"]


def test_the_invitation_lets_in_only_when_its_button_is_pressed(db, client, settings):
    settings.RUMMY_PUBLIC_URL = "https://rummy.test"
    assert invite() == invite() == f"https://rummy.test{links.current().path}"
    assert client.get(links.current().path).status_code == 200
    assert not is_in(client)
    assert client.post(links.current().path, {"name": "West"}).url == "/"
    assert client.get("/account/sign-up/").status_code == 200
    assert 'href="/account/invite/"' in client.get("/account/").text
    assert links.current().path in client.get("/account/invite/").text
    assert not comes_in_by("/j/guessed/")


def test_a_players_link_is_an_invitation_until_the_invitation_is_replaced(db):
    earlier = link_for(Club().league, VIEW_LINK).path
    old, inside = invite(), Client()
    inside.post(old, {"name": "West"})
    assert comes_in_by(earlier)

    new = invite("--replace")
    later = link_for(Club("Another").league, VIEW_LINK).path
    assert [comes_in_by(path) for path in (old, earlier, new, later)] == [False, False, True, True]
    assert "too old" in Client().get(earlier).text
    assert inside.post(earlier, follow=True).status_code == 200


def test_replacing_from_the_page_twice_or_from_a_stale_one_makes_one_new_link(db):
    browser, old = client_of(create_guest("West")), links.current()
    leagues = link_for(Club().league, VIEW_LINK)
    pages = [
        browser.post("/account/invite/", {"invitation": shown}, follow=True)
        for shown in (old.pk, old.pk, leagues.pk, "nonsense")
    ]
    assert list(Link.objects.filter(revoked=True)) == [old]
    assert all(links.current().path in page.text for page in pages)


def test_an_open_server_has_no_invitation(db, settings):
    settings.RUMMY_INVITED_ONLY = False
    browser = client_of(create_guest("West"))
    assert "/account/invite/" not in browser.get("/account/").text
    assert "/j/" not in browser.get("/account/invite/").text
    with pytest.raises(CommandError, match="open to anyone"):
        invite()


async def test_no_socket_stays_open_for_a_stranger(transactional_db):
    world = await database_sync_to_async(World)()
    for route in [*SOCKETS, "ws/one-that-is-added-later/"]:
        socket = WebsocketCommunicator(sockets, address(world, route, "stranger"))
        assert (await socket.connect(PATIENCE))[0]
        # A slow server says that it is busy first.
        while (answer := await socket.receive_output(PATIENCE))["type"] == "websocket.send":
            assert "live-busy" in answer["text"]
        assert answer["code"] == NO_ACCESS
        await socket.wait(PATIENCE)


async def test_the_invited_reach_their_sockets():
    reached = []

    async def consumer(scope, receive, send):
        reached.append(scope["user"])

    await invited_only(consumer)({"user": (west := User(pk=1))}, None, None)
    assert reached == [west]
