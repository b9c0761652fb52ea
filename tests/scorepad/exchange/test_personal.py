"""A person's own data, and what is left when they delete their account."""

import io
import json

import pytest
from django.core.management import call_command
from django.urls import reverse

from games.accounts.forms import PASSWORD_TRIES_AN_HOUR
from games.accounts.guests import create_guest, listed_player
from games.accounts.links import link_for
from games.accounts.models import User
from games.engine.rules import Rules
from games.live import chat
from games.models import Match
from scorepad.leagues.models import League
from scorepad.pad.matches import open_pad
from tests.scorepad.pad.helpers import swap_player
from tests.support.tables import Game

from .files import CLEAN

DELETE = "/account/delete/"


def whole_database():
    dump = io.StringIO()
    call_command("dumpdata", exclude=["auth", "contenttypes"], stdout=dump)
    return dump.getvalue()


@pytest.fixture
def game(db):
    return Game(people=2).start()


def test_the_download_holds_ones_own_words_and_no_hidden_card(client, game):
    mine, theirs = game.users
    chat.say(game.table.pk, mine, "Good luck")
    chat.say(game.table.pk, theirs, "You too")
    client.force_login(mine)
    data = client.get(reverse("exchange:own_data")).json()
    assert data["account"]["name"] == mine.name
    assert [line["text"] for line in data["chat"]] == ["Good luck"]
    assert [match["rounds"] for match in data["matches"]] == [[]]


def test_results_stay_and_the_name_is_nowhere(client, club, game):
    leaver, other = game.users
    assert leaver.name == "North"
    club.bring_in(CLEAN)
    player = club.member("North").player
    player.user = leaver
    player.save()
    before = club.standings()
    chat.say(game.table.pk, leaver, "My number is 555")
    chat.say(game.table.pk, other, "Well played, north!")
    seat_link = link_for(game.table.match.seats.get(holder=leaver), "seat").path
    names = [listed_player(leaver, name) for name in ("North", "West", "Centre", "Only mine")]
    open_pad(leaver, [names[0], names[3]], Rules(), club.league.today())
    shared = open_pad(leaver, names[:2], Rules(), club.league.today())
    link_for(shared, "score").holders.add(other)
    swap_player(leaver, shared, shared.seats.first(), names[2])

    client.force_login(leaver)
    assert "has been deleted" in client.post(DELETE, follow=True).text

    left = whole_database().lower()
    assert [word for word in ("north", "my number", "only mine") if word in left] == []
    assert json.dumps(club.standings()) == json.dumps(before).replace("North", "Former player")
    assert Match.objects.filter(pk=shared.pk).exists()
    assert client.get(seat_link).status_code == 404
    client.force_login(other)
    assert "Former player" in client.get(game.path).text
    club.bring_in(CLEAN + "2025-02-04,5,150,\n")
    assert club.results()[3:] == ["4 Former player 5 East 150"]


def test_an_account_needs_its_password_and_a_last_organiser_is_warned(client, club, organiser):
    client.force_login(organiser)
    assert "only organiser of this league" in client.get(DELETE).text
    client.post(DELETE, {"password": "a long password"})
    assert (
        "not your password" in client.post(DELETE, {"password": "no", "leave_leagues": "on"}).text
    )
    assert User.objects.filter(pk=organiser.pk).exists()
    client.post(DELETE, {"password": "a long password", "leave_leagues": "on"})
    assert (User.objects.count(), League.objects.count()) == (0, 1)


def test_two_who_leave_one_league_get_different_names(client, club):
    club.bring_in(CLEAN)
    for name in ("North", "East"):
        player = club.member(name).player
        player.user = create_guest(name)
        player.save()
        client.force_login(player.user)
        client.post(DELETE)
    assert club.results()[0] == "19 Former player 155 Former player 2 40"


def test_guessing_the_password_is_cut_short_on_the_form_itself(client, db):
    user = User.objects.create_user("guessed", password="a long password")
    client.force_login(user)
    address = reverse("exchange:delete_account")
    for _ in range(PASSWORD_TRIES_AN_HOUR):
        assert "not your password" in client.post(address, {"password": "a guess"}).text
    form = client.post(address, {"password": "a long password"}).context["form"]
    assert "too often" in form.errors["password"][0]
    assert User.objects.filter(pk=user.pk).exists()
