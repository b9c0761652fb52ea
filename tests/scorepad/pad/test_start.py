import datetime

import pytest
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from games.accounts.links import link_for
from games.accounts.models import User
from games.models import Match
from scorepad.pad.demo import add_demo

from .helpers import names, new_pad, places, seat_ids, totals

pytestmark = pytest.mark.django_db

TWO = {"player_1": "North", "player_2": "East"}


def test_a_visitor_starts_with_names_alone(client):
    page = client.post("/pad/", {"player_1": " North ", "player_3": "شمال"}, follow=True)
    match = Match.objects.get()
    assert (names(match), match.played_on) == (["North", "شمال"], timezone.localdate())
    assertContains(page, "<bdi>North</bdi> deals")


def test_house_rules_and_an_earlier_date_are_kept_and_the_rules_offered_again(client):
    client.post("/pad/", TWO | {"preset": "custom", "target": "۲۰۰", "played_on": "2024-02-29"})
    match = Match.objects.get()
    assert (match.rules.target, match.played_on) == (200, datetime.date(2024, 2, 29))
    assert client.get("/pad/").context["rules_form"].rules.target == 200


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"player_2": ""}, "at least two names"),
        ({"player_2": "north"}, "Two players have this name"),
        ({"player_2": "x" * 41}, "at most 40 characters"),
        ({"played_on": "2999-01-01"}, "has not come yet"),
        ({"played_on": "0026-01-01"}, "too long ago"),
        ({"preset": "custom", "target": "5"}, "greater than or equal to 25"),
    ],
)
def test_a_bad_start_is_refused_and_keeps_what_was_typed(client, fields, cause):
    page = client.post("/pad/", TWO | fields)
    assertContains(page, cause)
    assertContains(page, 'value="North"')
    assert not Match.objects.exists()
    assert not User.objects.exists()


def test_recent_names_and_line_ups_are_ones_own(client):
    new_pad(players=5)
    keeper = new_pad(players=2).created_by
    for players in (3, 2):
        new_pad(players=players, keeper=keeper)
    client.force_login(keeper)
    recent = client.get("/pad/").context["recent"]
    assert recent.line_ups == [["North", "East"], ["North", "East", "South"]]
    assert recent.names == ["Keeper", "North", "East", "South"]


def test_a_name_is_spelt_as_it_was_typed_and_offered_once(client):
    for name in ("tom", "Tom"):
        client.post("/pad/", TWO | {"player_1": name})
    assert [names(match)[0] for match in Match.objects.order_by("pk")] == ["tom", "Tom"]
    assert client.get("/pad/").context["recent"].names == ["Tom", "East"]


def test_signing_in_doubles_no_name(client):
    account = User.objects.create_user("keeper", password="secret")
    earlier = new_pad(players=2, keeper=account)
    client.post("/pad/", TWO)
    client.post(reverse("accounts:sign_in"), {"username": "keeper", "password": "secret"})
    later = Match.objects.exclude(pk=earlier.pk).get(created_by=account)
    people = [[seat.player.person for seat in match.seats.all()] for match in (earlier, later)]
    assert people[0] == people[1]
    assert account.listed_players.filter(merged_into=None).count() == 2


def test_a_phone_further_east_may_be_a_day_ahead(client):
    tomorrow = timezone.localdate() + datetime.timedelta(days=1)
    client.post("/pad/", TWO | {"played_on": tomorrow})
    assert Match.objects.get().played_on == tomorrow


def test_only_the_rules_that_change_a_score_are_in_view(client):
    in_view, folded = client.get("/pad/").text.split("Rules that change no score")
    assert 'name="knock_limit"' in in_view
    assert 'value="scarne"' not in in_view
    assert all(f'name="{rule}"' in folded for rule in ("hand_size", "draws", "must_play", "jokers"))


def test_a_watcher_finds_the_match_again(client):
    going, over = new_pad(), new_pad("0,100,100")
    for match in (going, over):
        client.post(link_for(match, "watch").path)
    for match in (going, over):
        assertContains(client.get("/"), match.slug)
    assert client.get("/pad/").context["recent"].line_ups == []


def test_the_home_page_resumes_an_unfinished_pad(client):
    match = new_pad("0,1,2")
    assertNotContains(client.get("/"), match.slug)
    client.force_login(match.created_by)
    page = client.get("/")
    assertContains(page, f'href="{match.get_absolute_url()}"')
    assertContains(page, "Round 2")


def test_the_start_page_leads_back_to_the_latest_unfinished_pad(client):
    match = new_pad("0,1,2")
    client.force_login(match.created_by)
    above_the_form = client.get("/pad/").text.partition('id="start"')[0]
    assert f'href="{match.get_absolute_url()}"' in above_the_form


def test_just_the_result(client):
    address = client.post("/pad/", TWO | {"result": ""}).url
    match = Match.objects.get()
    north, east = (f"total_{seat}" for seat in seat_ids(match))
    assertContains(client.post(address, {north: "", east: ""}), "everyone’s total")
    assertContains(client.post(address, {north: "180", east: ""}), "Enter this total too")
    for bad in ("nan", "1,5,0", "abc"):
        assertContains(client.post(address, {north: "180", east: bad}), "Enter a number")
    assertContains(client.post(address, {north: " ۱۸۰ ", east: "0"}, follow=True), "wins the match")
    assert (totals(match), places(match)) == ([180, 0], [1, 2])


def test_the_demo_gives_the_scoring_link_of_an_unfinished_match(client):
    page = client.post(add_demo()["pad"], follow=True)
    assertContains(page, 'id="entry"')
    assertContains(page, "Round 4")
