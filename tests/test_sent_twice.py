"""A creating form that is sent twice makes one thing, and both answers lead to it."""

from concurrent.futures import ThreadPoolExecutor
from copy import copy, deepcopy
from datetime import timedelta
from threading import Barrier

import pytest
from django.db import connections
from django.db.models import F
from django.test import Client
from django.urls import reverse

from games.accounts.models import Receipt, User
from games.models import Match
from scorepad.exchange.models import Import
from scorepad.leagues.models import League, Member, Night, Season
from tests.support.leagues import Club, client_of
from tests.support.pages import OpenForm

NAMES = {"player_1": "North", "player_2": "East"}
FIRST_VISITS = [("/pad/", NAMES), ("/play/", {"name": "North"}), ("/", {})]


def first_visit(path):
    return OpenForm(Client(enforce_csrf_checks=True), path, "once")


def twin_of(form):
    """The same form in the same browser, before any answer has set a cookie."""
    twin = copy(form)
    twin.client = Client(enforce_csrf_checks=True)
    twin.client.cookies = deepcopy(form.client.cookies)
    return twin


@pytest.mark.parametrize(("path", "typed"), FIRST_VISITS)
def test_a_first_visitors_two_posts_at_once(transactional_db, path, typed):
    form, together = first_visit(path), Barrier(2)
    forms = [form, twin_of(form)]

    def send(form):
        together.wait()
        try:
            return form.send(**typed).url
        finally:
            connections.close_all()

    with ThreadPoolExecutor(2) as pool:
        (address,) = set(pool.map(send, forms))
    assert (Match.objects.count(), User.objects.count()) == (1, 1)
    assert [form.client.get(address).status_code for form in forms] == [200, 200]


def test_the_same_form_with_other_values_makes_a_second_thing(db):
    form = first_visit("/pad/")
    first = form.send(**NAMES).url
    assert form.send(**NAMES).url == first
    assert form.send(**NAMES, player_3="South").url != first
    assert (Match.objects.count(), User.objects.count()) == (2, 1)


def test_without_the_field_or_much_later_each_post_makes_one(db):
    form = first_visit("/pad/")
    form.send(**NAMES)
    Receipt.objects.update(made_at=F("made_at") - timedelta(hours=1))
    for once in (form.values["once"], [], []):
        form.send(**NAMES, once=once)
    assert Match.objects.count() == 4


def test_only_that_browser_is_let_in_and_not_after_signing_out(db):
    form = first_visit("/pad/")
    address = form.send(**NAMES).url
    assert first_visit("/pad/").send(**NAMES, once=form.values["once"]).url != address
    form.client.post(reverse("accounts:sign_out"), form.values)
    form.send(**NAMES)
    assert form.client.get(address).status_code == 403


def test_a_refused_post_is_not_remembered(db):
    form = first_visit("/")
    assert [form.send(level="nobody").status_code for _ in range(2)] == [409, 409]
    assert form.client.get(form.send().url).status_code == 200


def test_each_of_a_leagues_forms(db):
    club = Club()
    both = [club["North"].pk, club["East"].pk]
    totals = {f"total_{club[name].player_id}": 10 * len(name) for name in ("North", "East")}
    cells = "Date,North,East\n2025-03-14,1,2"
    browser = client_of(club.organiser)
    for path, model, typed in [
        (reverse("leagues:new"), League, {"name": "Second"}),
        (club.url("members"), Member, {"names": "South"}),
        (club.url("join"), Member, {"name": "West"}),
        (club.url("new_season"), Season, {"name": "Spring"}),
        (club.url("new_night"), Night, {"present": both}),
        (club.url("new_match"), Match, {"players": both, "kind": "paper", "confirmed": "on"}),
        (club.url("result", players=both, day="2025-03-01"), Match, totals),
        (reverse("exchange:league", args=[club.league.slug]), Import, {"cells": cells}),
    ]:
        before, form = model.objects.count(), OpenForm(browser, path, "once")
        first, second = form.send(**typed), form.send(**typed)
        assert (second.get("Location"), model.objects.count()) == (first.url, before + 1), path
