import re
from contextlib import nullcontext

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.test import Client
from django.utils.html import strip_tags

from benchmarks.pages import a_regular
from games.engine.errors import RummyError
from tests.games.engine.positions import after, position

pytestmark = pytest.mark.django_db


def test_the_home_page_offers_the_three_uses_and_a_quick_game(client):
    main = client.get("/").text.partition("<main")[2]
    for address in ("/play/?friends#friends", "/pad/", "/leagues/", "/learn/lesson/"):
        assert f'href="{address}"' in main
    assert "Play the computer now" in main


def test_the_rules_page_scores_its_examples(client):
    table = client.get("/rules/").text.partition("<tbody>")[2].partition("</tbody>")[0]
    assert re.findall(r"\+(\d+)", strip_tags(table)) == ["10", "62", "29", "15", "12", "12"]


def test_the_engine_agrees_with_every_pictured_play(client):
    response = client.get("/rules/")
    drawn = zip(response.templates, response.context, strict=True)
    plays = [shown for template, shown in drawn if template.name == "web/rules/play.html"]
    assert len(plays) == 6
    for play in plays:
        state = position(play["hand"], table=play["before"])
        with pytest.raises(RummyError) if play.get("refused") else nullcontext():
            after(state, f"play {play['after']}")


def test_every_link_within_the_rules_leads_somewhere(client):
    page = client.get("/rules/").text
    anchors = set(re.findall(r'href="#([\w-]+)"', page))
    assert "sources" in anchors
    assert anchors <= set(re.findall(r' id="([\w-]+)"', page))


def test_only_persian_pages_turn_round_and_load_the_font(client):
    english = client.get("/rules/").text
    assert '<html lang="en" dir="ltr">' in english
    assert "persian" not in english
    persian = client.get("/rules/", headers={"accept-language": "fa"}).text
    assert '<html lang="fa" dir="rtl">' in persian
    assert "css/persian" in persian


def test_the_manifests_icons_exist(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    assert len(icons) == 3
    assert all(finders.find(icon["src"].removeprefix(settings.STATIC_URL)) for icon in icons)


def test_a_wrong_address_says_what_to_do(client):
    response = client.get("/no/such/page/")
    assert response.status_code == 404
    assert "send it again" in response.text
    assert 'name="language"' in response.text


def test_a_stale_form_says_what_to_do():
    response = Client(enforce_csrf_checks=True).post("/account/sign-in/")
    assert response.status_code == 403
    assert "reload the page" in response.text


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "413", "429", "500", "503"])
def test_error_pages_need_no_request_and_no_database(name, django_assert_num_queries):
    with django_assert_num_queries(0):
        assert "Home page" in render_to_string(f"{name}.html")


@pytest.mark.django_db
def test_the_home_page_lists_a_regulars_matches_in_12_queries(client, django_assert_num_queries):
    cookie, _paths = a_regular()
    client.cookies.load(cookie)
    client.get("/")
    with django_assert_num_queries(12):
        shown = client.get("/").context
    assert [len(shown[name]) for name in ("turns", "pads", "matches")] == [2, 2, 3]
