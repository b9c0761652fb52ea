import re

import pytest

from games.accounts.guests import adopt_guest, create_guest
from games.accounts.models import User
from tests.support.leagues import client_of

pytestmark = pytest.mark.django_db


def chosen_on(page):
    return re.findall(r'name="avatar" value="([\w-]+)"[^>]*aria-pressed="true"', page.text)


def test_a_guest_with_no_name_has_a_picture_and_chooses_another():
    guest = create_guest()
    client = client_of(guest)
    assert chosen_on(client.get("/account/")) == [guest.face]
    for avatar in ("ice-cream", "kite"):
        page = client.post("/account/picture/", {"avatar": avatar}, follow=True)
        assert chosen_on(page) == [avatar]


@pytest.mark.parametrize("avatar", ["", "dragon", "../icon"])
def test_only_an_offered_picture_is_taken(avatar):
    client = client_of(guest := create_guest())
    page = client.post("/account/picture/", {"avatar": avatar}, headers={"HX-Request": "true"})
    assert "There is no such picture." in page.text
    assert User.objects.get(pk=guest.pk).avatar == ""


@pytest.mark.parametrize(("own", "kept"), [("", "kite"), ("moon", "moon")])
def test_an_account_with_no_picture_takes_its_guests(own, kept):
    guest, account = create_guest(), User.objects.create(username="north", avatar=own)
    guest.avatar = "kite"
    adopt_guest(guest, account)
    assert User.objects.get().avatar == kept
