"""Every route and socket of the site, tried by everyone who might come to one league's things.

A new route fails here until it has a row that says who may GET it, and who may POST to it.
"""

import re
from typing import NamedTuple

import pytest
from channels.db import database_sync_to_async
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.contrib.auth.models import AnonymousUser
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver

from games.accounts.links import link_for
from games.web.consumers import NO_ACCESS
from rummy_site.api.middleware import URLCONF
from rummy_site.gateway.sockets import routes as socket_routes
from tests.support.access import LEAGUE, SECRET_NAME, World
from tests.support.api import Program
from tests.support.leagues import client_of
from tests.support.tables import Game

# A stranger is not signed in. An outsider has an account, and organises another league.
# The viewer is a guest with the read-only link. The member sits at the online table.
NOBODY = frozenset()
ORGANISER = frozenset({"organiser"})
SEATED = frozenset({"member"})
MEMBERS = ORGANISER | SEATED
VIEWERS = MEMBERS | {"viewer"}
ACCOUNTS = MEMBERS | {"outsider"}
SIGNED_IN = VIEWERS | ACCOUNTS
ANYONE = SIGNED_IN | {"stranger"}


class Row(NamedTuple):
    get: frozenset = NOBODY
    post: frozenset = NOBODY
    # Values for the address, beyond those that the World has.
    values: dict | None = None


def form(who, **values):
    return Row(who, who, values)


ROUTES = {
    "admin": Row(),
    "healthz": form(ANYONE),
    "seen": Row(ANYONE),
    "set_language": form(ANYONE),
    "javascript-catalog": Row(ANYONE),
    "home": Row(ANYONE),
    "player": Row(ANYONE),
    "rules": Row(ANYONE),
    "manifest": Row(ANYONE),
    "favicon.ico": Row(ANYONE),
    "invitation": form(SIGNED_IN),
    "accounts:link": form(ANYONE),
    "accounts:profile": form(SIGNED_IN),
    "accounts:avatar": Row(post=SIGNED_IN),
    "accounts:sign_up": form(ANYONE),
    "accounts:sign_in": form(ANYONE),
    "accounts:sign_out": Row(post=ANYONE),
    "accounts:email": form(ACCOUNTS),
    "accounts:password": form(ACCOUNTS),
    "accounts:reset": form(ANYONE),
    "accounts:reset_sent": Row(ANYONE),
    "accounts:reset_confirm": form(ANYONE),
    "programs:make": Row(post=ACCOUNTS),
    "programs:revoke": Row(post=ACCOUNTS),
    "codes:enter": form(ANYONE),
    "codes:current": Row(post=SIGNED_IN),
    "codes:arrive": form(ANYONE),
    "codes:offer": Row(ANYONE),
    "codes:answer": Row(post=SIGNED_IN),
    "codes:sign_out_others": Row(post=SIGNED_IN),
    "push:key": Row(ANYONE),
    "push:on": Row(post=SIGNED_IN),
    "push:off": Row(post=SIGNED_IN),
    "push:test": Row(post=SIGNED_IN),
    "games:history": Row(ANYONE),
    "games:match": Row(VIEWERS),
    "games:post": Row(VIEWERS),
    "games:record": Row(VIEWERS),
    "live:new": form(ANYONE),
    "live:quick": Row(post=ANYONE),
    "live:find": Row(post=ANYONE),
    "live:sit": Row(post=ANYONE),
    "live:challenge": Row(post=SIGNED_IN),
    "live:answer": Row(post=SIGNED_IN),
    "live:block": Row(post=SIGNED_IN),
    "live:unblock": Row(post=SIGNED_IN),
    "live:table": Row(VIEWERS),
    "live:tv": Row(VIEWERS),
    "live:close": Row(post=MEMBERS),
    "live:link": form(MEMBERS),
    "live:seat_link": Row(SEATED, MEMBERS),
    "coach:index": Row(ANYONE),
    "coach:lesson": form(ANYONE),
    "coach:further": form(ANYONE, topic="splitting"),
    "coach:today": Row(ANYONE),
    "coach:daily": form(ANYONE, day="2025-03-03"),
    "coach:next_puzzle": Row(ANYONE, values={"grade": "easy"}),
    "coach:puzzle": form(ANYONE, grade="easy"),
    # Closed to whoever is in the middle of a rated match.
    "coach:solver": Row(ANYONE - SEATED),
    "coach:hint": Row(post=SEATED),
    "coach:replay": Row(VIEWERS),
    "coach:review": Row(VIEWERS),
    "coach:retry": form(VIEWERS, at=1),
    "pad:new": form(ANYONE),
    "pad:sheet": Row(VIEWERS),
    "pad:tv": Row(VIEWERS),
    "pad:history": Row(VIEWERS),
    "pad:rematch": Row(post=MEMBERS),
    "pad:rounds": Row(post=MEMBERS),
    "pad:changes": Row(post=MEMBERS),
    "pad:state": Row(VIEWERS),
    "pad:start": Row(post=ANYONE),
    "pad:device": Row(ANYONE),
    "pad:shell": Row(ANYONE, values={"shell": "start"}),
    "pad:worker": Row(ANYONE),
    "pad:players": form(MEMBERS),
    "pad:details": form(MEMBERS),
    "pad:result": form(MEMBERS),
    "pad:renew_link": Row(post=ORGANISER),
    "pad:delete": Row(),
    "leagues:index": Row(ANYONE),
    "leagues:new": form(ACCOUNTS),
    "leagues:standings": Row(VIEWERS),
    "leagues:tv": Row(VIEWERS),
    "leagues:on_tv": Row(VIEWERS),
    "leagues:records": Row(VIEWERS),
    "leagues:share": Row(VIEWERS),
    "leagues:post": Row(VIEWERS),
    "leagues:public": Row(ANYONE),
    "leagues:set_public": Row(post=ORGANISER),
    "leagues:replace_link": Row(post=ORGANISER),
    "leagues:history": Row(MEMBERS),
    "leagues:join": form(MEMBERS),
    "leagues:members": Row(VIEWERS),
    "leagues:add_members": Row(post=ORGANISER),
    "leagues:player": Row(VIEWERS),
    "leagues:member": form(ORGANISER),
    "leagues:member_act": Row(post=ORGANISER),
    "leagues:claim": Row(post=ORGANISER),
    "leagues:matches": Row(VIEWERS),
    "leagues:new_match": form(MEMBERS),
    "leagues:result": form(MEMBERS),
    "leagues:earlier": Row(MEMBERS),
    "leagues:bring_in": form(MEMBERS),
    "leagues:entry": Row(VIEWERS),
    "leagues:entry_act": Row(post=ORGANISER),
    "leagues:redate": Row(post=ORGANISER),
    "leagues:note": Row(post=MEMBERS),
    "leagues:let_in": Row(post=ORGANISER),
    "leagues:reseat": Row(post=ORGANISER),
    "leagues:nights": Row(VIEWERS),
    "leagues:new_night": form(ORGANISER),
    "leagues:night": Row(VIEWERS),
    "leagues:attendance": form(ORGANISER),
    "leagues:night_act": Row(post=ORGANISER),
    "leagues:plan_night": form(ORGANISER),
    "leagues:replan_night": form(ORGANISER),
    "leagues:new_fixtures": form(ORGANISER),
    "leagues:new_championship": form(ORGANISER),
    "leagues:night_post": Row(VIEWERS),
    "leagues:night_tv": Row(VIEWERS),
    "leagues:night_answer": Row(post=MEMBERS),
    "leagues:table": form(ORGANISER),
    "leagues:start_table": Row(post=MEMBERS),
    "leagues:manage": Row(ORGANISER),
    "leagues:details": form(ORGANISER),
    "leagues:scoring": form(ORGANISER),
    "leagues:organiser": Row(post=ORGANISER),
    "leagues:new_season": form(ORGANISER),
    "leagues:season": form(ORGANISER),
    "leagues:season_act": Row(post=ORGANISER),
    "leagues:delete": form(ORGANISER),
    "leagues:agree": form(MEMBERS),
    "leagues:reopen": form(MEMBERS),
    "leagues:calendar": form(VIEWERS),
    "leagues:calendar_feed": Row(ANYONE),
    "leagues:duplicate": Row(post=MEMBERS),
    "exchange:league": Row(MEMBERS),
    "exchange:set_feed": Row(post=ORGANISER),
    "exchange:download": Row(MEMBERS, values={"name": "matches.csv"}),
    "exchange:upload": Row(post=ORGANISER),
    "exchange:preview": form(ORGANISER),
    "exchange:confirm": Row(post=ORGANISER),
    "exchange:discard": Row(post=ORGANISER),
    "exchange:undo": form(ORGANISER),
    "exchange:progress": Row(ORGANISER),
    "exchange:restore": form(ACCOUNTS),
    "exchange:feed": Row(ANYONE),
    "exchange:own_data": Row(SIGNED_IN),
    "exchange:delete_account": form(SIGNED_IN),
}
SOCKETS = {
    "ws/play/": ANYONE,
    "ws/play/<slug:slug>/": VIEWERS,
    "ws/play/<slug:slug>/tv/": VIEWERS,
    "ws/pad/<slug:slug>/": VIEWERS,
    "ws/pad/<slug:slug>/tv/": VIEWERS,
    "ws/leagues/<slug:slug>/": VIEWERS,
}
# Under /api/v1/, each visitor but the stranger has a token.
API = {
    "": Row(),
    "openapi.json": Row(ANYONE),
    "tables": form(SIGNED_IN),
    "join": Row(post=SIGNED_IN),
    "tables/<id>": Row(VIEWERS),
    "tables/<id>/seat": Row(post=SEATED),
    "tables/<id>/moves": Row(post=SEATED),
    "matches/<id>": Row(VIEWERS),
    "leagues": Row(SIGNED_IN),
    "leagues/<id>": Row(VIEWERS),
    "leagues/<id>/standings": Row(VIEWERS),
    "leagues/<id>/matches": Row(VIEWERS, MEMBERS),
}
# A feed's address is itself the secret, and the organiser has turned the public page on.
OPEN_BY_DESIGN = {"leagues:public", "exchange:feed", "leagues:calendar_feed"}
# These answer a spectator with the table's own sentence, and a 409.
TURNED_AWAY_BY_THE_TABLE = {"live:seat_link", "live:close", "coach:hint"}
SIGN_IN_PAGES = ("/account/sign-in/", "/account/sign-up/", "/admin/login/")
PATIENCE = 30


def site_routes(patterns=None, prefix="", namespace=""):
    """The name and pattern of every route. The admin counts as one."""
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern)
        if not isinstance(entry, URLResolver):
            yield namespace + (entry.name or route), route
        elif entry.namespace == "admin":
            yield "admin", route
        else:
            inner = f"{entry.namespace}:" if entry.namespace else namespace
            yield from site_routes(entry.url_patterns, route, inner)


def address(world, route, visitor, values=None):
    def fill(found):
        return str((values or {}).get(found[1]) or world.value(route, found[1], visitor))

    return "/" + re.sub(r"<\w+:(\w+)>", fill, route)


def faults(browser, method, path, name, visitor, allowed):
    with CaptureQueriesContext(connection) as queries:
        response = browser.generic(method, path)
    status = response.status_code
    asked_to_sign_in = response.headers.get("Location", "").startswith(SIGN_IN_PAGES)
    let_in = status not in (403, 404, 405) and not asked_to_sign_in
    if status == 409 and name in TURNED_AWAY_BY_THE_TABLE:
        let_in = allowed
    if let_in != allowed:
        yield f"got {status}"
    writes = [query["sql"] for query in queries if re.match("INSERT|UPDATE|DELETE", query["sql"])]
    if not allowed and any("django_session" not in sql for sql in writes):
        yield "was refused, but changed something"
    seen = response.getvalue().decode(errors="replace")
    if (
        visitor not in VIEWERS
        and name not in OPEN_BY_DESIGN
        and (LEAGUE in seen or SECRET_NAME in seen)
    ):
        yield "saw a name from the league"


def test_every_route_and_socket_has_a_row():
    assert {name for name, _route in site_routes()} == set(ROUTES)
    api_routes = site_routes(get_resolver(URLCONF).url_patterns)
    assert {route.removeprefix("api/v1/") for _name, route in api_routes} == set(API)
    # The last of the sockets only refuses what the others did not match.
    assert {str(route.pattern) for route in socket_routes[:-1]} == set(SOCKETS)


@pytest.mark.parametrize("visitor", sorted(ANYONE))
def test_each_route_lets_in_those_in_its_row_and_no_others(db, settings, visitor):
    # Or the page for changing one's email address would not exist.
    settings.RUMMY_MAIL = True
    world, found = World(), []
    browser = client_of(world.users[visitor])
    cookies = browser.cookies.output(attrs=(), header="", sep=";")
    for name, route in site_routes():
        row = ROUTES.get(name, Row())
        for method, who in (("GET", row.get), ("POST", row.post)):
            with transaction.atomic():
                browser.cookies.clear()
                browser.cookies.load(cookies)
                path = address(world, route, visitor, row.values)
                problems = faults(browser, method, path, name, visitor, visitor in who)
                found += [f"{method} {name}: {problem}" for problem in problems]
                transaction.set_rollback(True)
    assert not found, "\n".join(found)


def test_each_api_route_lets_in_those_in_its_row_and_no_others(db):
    world = World()
    ids = {"tables": world.table, "matches": world.played, "leagues": world.club.league}
    bodies = {
        "tables": {"opponents": ["level1"]},
        "join": {"invitation": link_for(Game(people=1, size=2).match, "join").token},
        "tables/<id>/moves": {"move": "draw", "version": 1, "command": "a"},
        "leagues/<id>/matches": {"players": ["North", "East"], "totals": [7, 3], "command": "a"},
    }
    admitted = {(route, method): set() for route in API for method in ("GET", "POST")}
    for visitor, user in world.users.items():
        program = Program(user)
        for route, method in admitted:
            path = route.replace("<id>", getattr(ids.get(route.split("/")[0]), "slug", ""))
            with transaction.atomic():
                response = program.ask(method, path, bodies.get(route))
                transaction.set_rollback(True)
            if response.status_code not in (401, 403, 404, 405):
                admitted[route, method].add(visitor)
            if visitor not in VIEWERS:
                assert LEAGUE not in response.text
                assert SECRET_NAME not in response.text
                assert response.status_code != 403
    assert admitted == {(route, way): getattr(API[route], way.lower()) for route, way in admitted}


async def test_each_socket_lets_in_those_in_its_row_and_no_others(transactional_db):
    world = await database_sync_to_async(World)()
    admitted = {route: set() for route in SOCKETS}
    for route in SOCKETS:
        for visitor, user in world.users.items():
            socket = WebsocketCommunicator(URLRouter(socket_routes), address(world, route, visitor))
            socket.scope["user"] = user or AnonymousUser()
            await socket.connect(PATIENCE)
            await socket.send_json_to({"action": "ping", "version": -1})
            answer = await socket.receive_output(PATIENCE)
            if answer["type"] == "websocket.send":
                admitted[route].add(visitor)
                await socket.disconnect(timeout=PATIENCE)
            else:
                assert answer["code"] == NO_ACCESS
    assert admitted == SOCKETS
