import pytest
from django.test import Client

from games.accounts.guests import adopt_guest, create_guest, listed_player
from games.accounts.links import link_for, replace_link
from games.accounts.models import User
from games.permissions import WATCH, matches_of
from tests.support.tables import Game

pytestmark = pytest.mark.django_db


def test_opening_a_link_changes_and_reveals_nothing_until_its_button_is_pressed(client):
    game = Game(people=1, size=2)
    link = link_for(game.match, "join")
    page = client.get(link.path).text
    assert page.count("data-accept") == 1
    assert "North" not in page
    assert game.slug not in page
    assert (User.objects.count(), len(game.scene.sitters)) == (1, 1)
    response = client.post(link.path, {"name": "  East\u202e "})
    assert response.url == game.path
    assert [sitter.name for sitter in game.scene.sitters] == ["North", "East"]


@pytest.mark.parametrize("name", ["", " \u200f ", "x" * 41])
def test_joining_needs_a_name(client, name):
    game = Game(people=1, size=2)
    response = client.post(link_for(game.match, "join").path, {"name": name})
    assert "name" in response.context["form"].errors
    assert len(game.scene.sitters) == 1


def test_a_replaced_link_is_closed_and_takes_its_right_with_it(client):
    game = Game()
    link = link_for(game.match, "watch")
    client.post(link.path)
    assert client.get(game.path).status_code == 200
    assert replace_link(game.match, "watch").token != link.token
    assert client.get(game.path).status_code == 403
    assert Client().post(link.path).status_code == 404


def test_a_token_has_128_bits():
    assert len(link_for(Game().match, "watch").token) == 22


def test_one_name_in_a_list_is_one_player_however_it_is_typed():
    user = create_guest("علی")
    assert listed_player(user, "علي") == listed_player(user, "علی")
    assert listed_player(user, "علی").user == user
    assert listed_player(user, "east") == listed_player(user, "East")
    assert listed_player(user, "East").user is None


def test_signing_in_brings_the_guests_seats_and_rights_along():
    game, watched = Game().start(), Game()
    account = User.objects.create_user("north", password="a long phrase")
    link_for(watched.match, "watch").holders.add(game.host, account)
    link_for(Game().match, "watch").holders.add(game.host)
    adopt_guest(game.host, account)
    assert game.scene.sitters[0].holder_id == game.table.host_id == account.pk
    assert list(matches_of(account)) == [game.match]
    assert account.links.count() == 2
    assert account.has_perm(WATCH, watched.match)


def test_deleting_a_user_keeps_their_player():
    game = Game().start()
    game.users[1].delete()
    assert [sitter.name for sitter in game.scene.sitters] == ["North", "East"]
