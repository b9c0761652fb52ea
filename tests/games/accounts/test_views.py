import pytest
from django.contrib.auth import get_user
from django.test import Client

from games.accounts.guests import listed_player
from games.accounts.models import User
from games.web import limits

from .conftest import PASSWORD

pytestmark = pytest.mark.django_db


def sign_up(client, address="/account/sign-up/", **changes):
    typed = {"name": "East", "username": "east", "password1": PASSWORD, "password2": PASSWORD}
    return client.post(address, {**typed, **changes})


def sign_in(client, username="north", password=PASSWORD, **more):
    return client.post("/account/sign-in/", {"username": username, "password": password, **more})


def test_a_visitor_can_sign_up(client):
    assert sign_up(client).url == "/"
    user = get_user(client)
    assert (user.username, user.name, user.is_guest) == ("east", "East", False)


def test_signing_up_keeps_the_guest_and_their_history(client, as_guest):
    player = listed_player(as_guest, "East")
    assert as_guest.username not in client.get("/account/sign-up/").text
    sign_up(client)
    user = get_user(client)
    assert user.pk == as_guest.pk
    assert user.check_password(PASSWORD)
    assert list(user.players.all()) == [player]


@pytest.mark.parametrize(
    ("changes", "field"),
    [
        ({"username": "NORTH"}, "username"),
        ({"username": "two words"}, "username"),
        ({"name": " \u200b "}, "name"),
        ({"password2": "another"}, "password2"),
        ({"password1": "password", "password2": "password"}, "password2"),
    ],
)
def test_a_refused_sign_up_leaves_the_guest_as_they_were(client, north, as_guest, changes, field):
    response = sign_up(client, **changes)
    assert list(response.context["form"].errors) == [field]
    assert 'aria-invalid="true"' in response.text
    assert get_user(client).is_guest


def test_signing_up_again_cannot_replace_a_password(client, as_north):
    assert sign_up(client, password1="ace of spades", password2="ace of spades").url == "/account/"
    assert User.objects.get().check_password(PASSWORD)


@pytest.mark.parametrize(
    ("asked", "reached"),
    [("/rules/?a=1", "/rules/?a=1"), ("https://example.org/", "/"), ("//example.org", "/")],
)
def test_next_is_honoured_on_this_site_only(client, north, asked, reached):
    assert sign_up(client, next=asked).url == reached
    assert sign_in(client, next=asked).url == reached


def test_next_survives_the_step_from_signing_in_to_signing_up(client):
    assert "/account/sign-up/?next=/rules/" in client.get("/account/sign-in/?next=/rules/").text
    assert 'name="next" value="/rules/"' in client.get("/account/sign-up/?next=/rules/").text


def test_signing_in_brings_the_guests_history_along(client, north, as_guest):
    player = listed_player(as_guest, "East")
    sign_in(client)
    assert get_user(client) == north
    assert list(north.players.all()) == [player]
    assert not User.objects.filter(pk=as_guest.pk).exists()


def test_a_wrong_password_leaves_the_guest_signed_in(client, north, as_guest):
    assert "do not match" in sign_in(client, password="wrong").text
    assert get_user(client) == as_guest


def test_capitals_in_a_username_do_not_matter(client, north):
    sign_in(client, "North")
    assert get_user(client) == north


def test_guessing_is_locked_out_however_the_name_is_capitalised(client, north, settings):
    settings.AXES_FAILURE_LIMIT = 3
    for username in ("north", "North", "NORTH"):
        sign_in(client, username, "wrong")
    response = sign_in(client, "nOrth")
    assert response.status_code == 429
    assert "Too many tries" in response.text
    assert get_user(client).is_anonymous


@pytest.mark.parametrize(("network", "status"), [("2001:db8:1", 429), ("2001:db8:2", 302)])
def test_a_new_address_in_the_same_ipv6_network_gives_no_new_guesses(
    client, north, settings, network, status
):
    settings.AXES_FAILURE_LIMIT = 2
    for address in ("2001:db8:1:a::1", "2001:db8:1:b::2"):
        client.defaults["REMOTE_ADDR"] = address
        sign_in(client, password="wrong")
    client.defaults["REMOTE_ADDR"] = f"{network}::3"
    assert sign_in(client).status_code == status


def test_an_ipv6_network_shares_one_limit_on_new_accounts(monkeypatch):
    monkeypatch.setattr(limits, "CREATIONS_AN_ADDRESS", 1)
    for name, address in {"a": "2001:db8:1::1", "b": "2001:db8:1::2", "c": "2001:db8:2::1"}.items():
        sign_up(Client(REMOTE_ADDR=address), username=name)
    assert sorted(User.objects.values_list("username", flat=True)) == ["a", "c"]


def test_only_a_post_signs_out(client, as_north):
    client.get("/account/sign-out/")
    assert get_user(client) == as_north
    client.post("/account/sign-out/")
    assert get_user(client).is_anonymous


@pytest.mark.parametrize("address", ["/account/", "/account/email/", "/account/password/"])
def test_a_visitor_is_asked_to_sign_in(client, address):
    assert client.get(address).url == f"/account/sign-in/?next={address}"


@pytest.mark.parametrize("address", ["/account/email/", "/account/password/"])
def test_a_guest_is_asked_to_sign_up(client, as_guest, address):
    assert client.get(address).url == "/account/sign-up/"


def test_a_new_name_reaches_ones_own_results_and_stays_text(client, as_guest):
    own, friend = listed_player(as_guest, "East"), listed_player(as_guest, "West")
    page = client.post("/account/", {"name": "<b>South</b>"}, follow=True).text
    own.refresh_from_db()
    friend.refresh_from_db()
    assert (own.name, friend.name) == ("<b>South</b>", "West")
    assert "&lt;b&gt;South" in page
    assert "<b>South" not in page


def test_a_new_name_never_makes_two_alike_in_ones_list(client, as_guest):
    listed_player(as_guest, "East")
    listed_player(as_guest, "West")
    client.post("/account/", {"name": "west"})
    assert sorted(as_guest.listed_players.values_list("name", flat=True)) == ["East", "West"]


def test_changing_the_address_takes_the_password(client, as_north):
    client.post("/account/email/", {"email": "new@example.org", "password": "wrong"})
    assert get_user(client).email == "north@example.org"
    client.post("/account/email/", {"email": "new@example.org", "password": PASSWORD})
    assert get_user(client).email == "new@example.org"
