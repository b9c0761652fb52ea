import re

import pytest
from django.contrib.auth import get_user
from django.test import Client

from games.accounts.forms import PASSWORD_TRIES_AN_HOUR
from games.accounts.links import link_for
from games.accounts.models import User
from games.accounts.passwords import MAILS_A_MAILBOX

from .conftest import PASSWORD

pytestmark = pytest.mark.django_db

NEW = {"new_password1": "queen of clubs", "new_password2": "queen of clubs"}


@pytest.fixture
def with_mail(settings):
    settings.RUMMY_MAIL = True
    settings.RUMMY_PUBLIC_URL = "https://rummy.example.org"


@pytest.fixture
def as_admin(client):
    client.force_login(User.objects.create_superuser("admin", password=PASSWORD))


def test_a_new_password_signs_out_other_devices_only(client, as_north):
    other = Client()
    other.force_login(as_north)
    client.post("/account/password/", {"old_password": PASSWORD, **NEW})
    assert get_user(client).check_password("queen of clubs")
    assert other.get("/account/").status_code == 302


def test_the_old_password_cannot_be_guessed_without_end(client, as_north):
    client.force_login(as_north)
    for _ in range(PASSWORD_TRIES_AN_HOUR):
        client.post("/account/password/", {"old_password": "wrong", **NEW})
    assert "too often" in client.post("/account/password/", {"old_password": PASSWORD, **NEW}).text
    assert get_user(client).check_password(PASSWORD)


def test_without_mail_the_page_says_whom_to_ask(client, north, mailoutbox):
    assert "whoever runs the server" in client.post("/account/reset/", {"email": north.email}).text
    assert not mailoutbox


def test_the_mailed_link_uses_the_public_address_and_works_once(
    client, north, with_mail, mailoutbox
):
    client.post("/account/reset/", {"email": north.email}, headers={"host": "other.example"})
    (mail,) = mailoutbox
    assert "other.example" not in mail.body
    path = re.search(r"https://rummy\.example\.org(/\S+)", mail.body)[1]
    assert client.post(client.get(path).url, NEW).url == "/account/sign-in/"
    assert User.objects.get().check_password("queen of clubs")
    assert "used already" in Client().get(path).text


def test_an_unknown_address_gets_the_same_answer(client, north, with_mail, mailoutbox):
    response = client.post("/account/reset/", {"email": "nobody@example.org"})
    assert response.url == "/account/reset/sent/"
    assert not mailoutbox


def test_a_mailbox_cannot_be_flooded(client, north, with_mail, mailoutbox):
    for _ in range(MAILS_A_MAILBOX + 1):
        response = client.post("/account/reset/", {"email": north.email})
    assert "too often" in response.text
    assert len(mailoutbox) == MAILS_A_MAILBOX


def test_the_admin_sets_a_password_and_so_lifts_a_lockout(client, north, as_admin, settings):
    settings.AXES_FAILURE_LIMIT = 1
    device = Client()
    typed = {"username": "north", "password": "queen of clubs"}
    assert device.post("/account/sign-in/", typed).status_code == 429
    client.post(
        f"/admin/accounts/user/{north.pk}/password/",
        {"password1": "queen of clubs", "password2": "queen of clubs", "usable_password": "true"},
    )
    device.post("/account/sign-in/", typed)
    assert get_user(device) == north


def test_the_admin_never_shows_a_links_token(client, north, as_admin):
    link = link_for(north, "seat")
    link.holders.add(north)
    pages = ["link/", f"link/{link.pk}/change/", "user/", f"user/{north.pk}/change/", "player/"]
    for page in pages:
        response = client.get(f"/admin/accounts/{page}")
        assert response.status_code == 200
        assert link.token not in response.text


def test_the_admin_cannot_delete_a_user_from_under_their_matches(client, north, as_admin):
    client.post(f"/admin/accounts/user/{north.pk}/delete/", {"post": "yes"})
    chosen = {"action": "delete_selected", "_selected_action": north.pk, "post": "yes"}
    client.post("/admin/accounts/user/", chosen)
    assert User.objects.filter(pk=north.pk).exists()


def test_the_admins_filters_cannot_spell_out_a_token(client, north, as_admin):
    link = link_for(north, "seat")
    for page in ("link/?token__startswith=", "user/?links__token__startswith="):
        assert client.get(f"/admin/accounts/{page}{link.token[:2]}").status_code == 400
