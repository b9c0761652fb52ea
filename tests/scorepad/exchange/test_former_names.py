"""A name typed on a pad before it was the user's own follows a rename and a deletion."""

import pytest
from django.urls import reverse

from games.accounts.guests import create_guest, listed_player
from games.accounts.links import link_for
from games.accounts.models import User
from games.engine.rules import Rules
from games.models import Match
from scorepad.exchange.models import Import
from scorepad.pad import seating, undo
from scorepad.pad.matches import open_pad
from tests.scorepad.pad.helpers import names
from tests.support.leagues import account, client_of, march

from .files import CLEAN
from .test_personal import DELETE, whole_database

PASSWORD = "a long password"


def reverse_order(user, match):
    seating.reseat(user, match, [(seat, seat.player) for seat in match.seats.reverse()])


def sign_up(client, name):
    account = {"name": name, "username": "someone", "password1": PASSWORD, "password2": PASSWORD}
    client.post(reverse("accounts:sign_up"), account)


@pytest.fixture
def friend(db):
    return account("Friend")


@pytest.fixture
def pad(client, friend):
    """A nameless guest's, shared with a friend."""
    client.post("/pad/", {"player_1": "North", "player_2": "East"})
    match = Match.objects.get()
    link_for(match, "watch").holders.add(friend)
    reverse_order(match.created_by, match)
    return match


def history(friend, pad):
    return client_of(friend).get(reverse("pad:history", args=[pad.slug])).text


@pytest.mark.parametrize("signed_up_on", ["this release", "an earlier one"])
def test_deleting(client, friend, pad, signed_up_on):
    if signed_up_on == "this release":
        sign_up(client, "north")
    else:
        User.objects.filter(pk=pad.created_by_id).update(name="North")
    client.post(DELETE, {"password": PASSWORD})
    assert "north" not in whole_database().lower()
    assert names(pad)[0] == "East"
    assert "Former player" in history(friend, pad)


def test_renaming(client, friend, pad):
    sign_up(client, "North")
    client.post(reverse("accounts:profile"), {"name": "Centre"})
    assert names(pad) == ["East", "Centre"]
    assert "North" not in history(friend, pad) + client.get("/pad/").text


def test_a_guest_who_signs_up_under_another_name_is_renamed(client, pad):
    client.post(reverse("accounts:profile"), {"name": "North"})
    sign_up(client, "Centre")
    assert names(pad) == ["East", "Centre"]


def test_taking_an_opponents_name_does_not_take_their_results(client, pad):
    sign_up(client, "North")
    client.post(reverse("accounts:profile"), {"name": "East"})
    client.post(DELETE, {"password": PASSWORD})
    assert names(pad)[0] == "East"
    assert names(pad)[1].startswith("Former player")


def test_a_scorer_of_someone_elses_pad_leaves_only_that_pad(friend):
    players = [listed_player(friend, name) for name in ("North", "East")]
    scored, other = (open_pad(friend, players, Rules(), march(1)) for _ in range(2))
    scorer = create_guest("North")
    link_for(scored, "score").holders.add(scorer)
    reverse_order(scorer, scored)
    client_of(scorer).post(DELETE)
    undo.undo(friend, scored, undo.next_undo(scored).pk)
    assert names(scored)[0].startswith("Former player")
    assert "North" not in history(friend, scored)
    assert names(other) == ["North", "East"]


def test_an_import_forgets_the_name_too(club):
    club.bring_in(CLEAN)
    Import.objects.update(file_name="north_2025.csv", choices={"names": {"N.": "North"}})
    player = club.member("North").player
    player.user = create_guest("North")
    player.save()
    client_of(player.user).post(DELETE)
    assert "north" not in whole_database().lower()
