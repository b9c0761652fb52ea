"""Huge numbers, long text and odd characters, in each part of each route: none gives a 500."""

import re
from copy import deepcopy
from urllib.parse import quote

import pytest
from django.db import transaction
from django.urls import reverse

from games.web.rules_form import RULE_WORDING
from scorepad.exchange.forms import ChoiceForm
from tests.support.access import World
from tests.support.leagues import Club, client_of
from tests.support.pages import Forms
from tests.test_access import ROUTES, address, site_routes

BAD = ("9" * 20, "9" * 5000, "a\0b", "²\u202e\U0001f0cf<%s/")
QUERY = ("page", "season", "player", "against", "players", "only", "sort", "seat", "match", "next")
QUERY += ("day", "table", "hand", "jokers")
# One piece of code reads these, whichever form they are in.
ALIKE = {"once", "shown", "preset", "language", "option", "key", "player_3", "player_4", "player_5"}
ALIKE |= set(RULE_WORDING)
# What an empty field needs, so that the bad one beside it gets as far as it can.
TYPED = {
    **dict.fromkeys(("name", "names", "username", "player_1"), "West"),
    **dict.fromkeys(("password", "old_password"), "x"),
    **dict.fromkeys(("password1", "password2", "new_password1", "new_password2"), "a long one"),
    "player_2": "East",
}


class Site:
    """Every request meets the same data."""

    def __init__(self):
        self.world, self.faults = World(), []
        self.browsers = {who: client_of(user) for who, user in self.world.users.items()}

    def routes(self):
        """Each route, with the visitor who gets furthest in it."""
        for name, route in site_routes():
            row = ROUTES[name]
            allowed = [who for who in ("organiser", "member") if who in (row.get or row.post)]
            is_for_strangers = name in ("accounts:sign_up", "accounts:sign_in", "live:new")
            yield "stranger" if is_for_strangers else [*allowed, "organiser"][0], route, row

    def ask(self, who, method, path, data=None):
        browser = self.browsers[who]
        browser.raise_request_exception, cookies = False, deepcopy(browser.cookies)
        with transaction.atomic():
            response = getattr(browser, method)(path, data, follow=method == "get")
            transaction.set_rollback(True)
        browser.cookies = cookies
        if response.status_code == 500:
            self.faults.append(f"{method} {path:.80} {data!r:.200}: {response.exc_info[1]!r:.99}")
        return response

    def forms(self):
        """The visitor, method, address and values of each form: on a page, or sent by a script."""
        world, seen = self.world, set()
        both = {"players": [world.club[name].pk for name in ("North", "East")], "day": "2025-03-01"}
        pages = [(who, address(world, route, who, row.values)) for who, route, row in self.routes()]
        pages.append(("stranger", reverse("admin:login")))
        pages.append(("organiser", world.club.url("result", **both)))
        for who, path in pages:
            response = self.ask(who, "get", path)
            path = response.redirect_chain[-1][0] if response.redirect_chain else path
            is_page = response["Content-Type"].startswith("text/html")
            for attrs, values, buttons in Forms(response.text).found if is_page else ():
                action = attrs.get("action", path)
                if (key := (action.split("?")[0], *values)) not in seen:
                    seen.add(key)
                    typed = {name: TYPED[name] for name in values if name in TYPED}
                    typed |= dict.fromkeys(("players", "present"), both["players"])
                    filled = {name: typed.get(name, value) for name, value in values.items()}
                    yield who, attrs.get("method", "get"), action, filled | (buttons or [{}])[0]
        yield from self._scripted()

    def _scripted(self):
        world = self.world
        seats = list(world.pad.seats.values_list("pk", flat=True))
        round = {"id": "a", "action": "add", "round": 1, "stamp": "", "seen": 0, "end": "knock"}
        round |= {"by": seats[0], **{f"hand_{seat}": 3 for seat in seats}}
        yield "organiser", "post", reverse("pad:rounds", args=[world.pad.slug]), round
        changes = reverse("pad:changes", args=[world.pad.slug])
        for change in (
            {"action": "undo", "change": 1, "at": 1},
            {"action": "players", "order": seats, f"seat_{seats[0]}": 1},
            {"action": "result", f"total_{seats[0]}": 1, f"place_{seats[0]}": 1},
        ):
            yield "organiser", "post", changes, {"id": "a"} | change
        start = {"record": "a", "played_on": "2025-03-01", "first_dealer": 0, "earlier": ""}
        start |= {"league": world.club.league.slug, "player_1": "North", "player_2": "East"}
        start |= {"rules": '{"target": 75}', "id_of_player_1": world.club["North"].player_id}
        yield "organiser", "post", reverse("pad:start", args=["a" * 12]), start
        yield "organiser", "post", reverse("coach:lesson"), {"move": "draw", "version": 0}
        preview = reverse("exchange:preview", args=[world.club.league.slug, world.ids["pk"]])
        for option in ChoiceForm.VALUES:
            yield "organiser", "post", preview, {"option": option, "key": "1", "value": "skip"}


@pytest.fixture
def site(db, settings):
    settings.RUMMY_MAIL = True
    return Site()


@pytest.mark.slow
@pytest.mark.shared
def test_in_addresses_and_queries(site):
    for who, route, row in site.routes():
        method = "get" if row.get else "post"
        for part in re.findall(r"<\w+:(\w+)>", route):
            for value in BAD:
                values = (row.values or {}) | {part: quote(value)}
                site.ask(who, method, address(site.world, route, who, values))
        if row.get:
            path = address(site.world, route, who, row.values)
            for value in BAD:
                # If all at once are refused, one refusal may hide another's fault.
                if site.ask(who, "get", path, dict.fromkeys(QUERY, value)).status_code == 404:
                    for name in ("page", "season", "player", "against"):
                        site.ask(who, "get", path, {name: value})
    assert not site.faults, "\n".join(site.faults)


@pytest.mark.slow
@pytest.mark.shared
def test_in_form_fields(site):
    tried = set()
    for who, method, action, values in site.forms():
        for name in values.keys() - {"csrfmiddlewaretoken"} - (tried & ALIKE):
            tried.add(name)
            for value in BAD:
                own_rules = {"preset": "custom"} if "preset" in values else {}
                site.ask(who, method, action, values | own_rules | {name: value})
    assert not site.faults, "\n".join(site.faults)
    assert {"username", "players", "present", "shown", "target", "cells", "seen"} <= tried


@pytest.mark.parametrize("page", ["accounts:sign_in", "admin:login"])
def test_a_username_that_is_too_long_is_told_so(db, client, page):
    response = client.post(reverse(page), {"username": "x" * 256, "password": "x"})
    assert "at most 150 characters" in response.text


def test_a_member_whose_number_is_too_large_is_told_so(db):
    club = Club()
    ticked = [club["North"].pk, club["East"].pk, "9" * 20]
    response = client_of(club.organiser).post(club.url("new_match"), {"players": ticked})
    assert "not in this league" in response.text
