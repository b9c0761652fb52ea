import datetime
import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from games.accounts.guests import adopt_guest, create_guest
from games.accounts.models import User
from games.programs.models import Token
from games.programs.tokens import make_token, user_of
from games.programs.views import MOST_TOKENS
from rummy_site.abandoned import clean_up
from scorepad.exchange.personal.data import write_own_data
from scorepad.exchange.personal.deletion import delete_account
from tests.support.leagues import account, client_of

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def api_token(name, *flags):
    out = StringIO()
    call_command("api_token", "--user", name, *flags, stdout=out, stderr=StringIO())
    return out.getvalue().splitlines()[-1]


def make(browser, name):
    return browser.post(reverse("programs:make"), {"name": name}, headers=HTMX)


def test_a_token_is_shown_once_stored_hashed_and_revoked_by_its_owner():
    user = account("North")
    browser = client_of(user)
    shown = make(browser, "<b>My bot")
    (secret,) = re.findall(r"rummy_\w+", shown.text)
    assert "no-store" in shown["Cache-Control"]
    assert user_of(secret) == user
    page = browser.get(reverse("accounts:profile")).text
    assert "&lt;b&gt;My bot" in page
    assert secret[6:] not in page + str(Token.objects.values()[0]) + str(dict(browser.session))
    revoking = reverse("programs:revoke"), {"token": Token.objects.get().pk}
    client_of(account("East")).post(*revoking)
    assert user_of(secret) == user
    assert [browser.post(*revoking).status_code for _ in range(2)] == [200, 200]
    assert user_of(secret) is None


def test_a_second_tap_and_too_many_tokens_are_refused():
    user = account("North")
    browser = client_of(user)
    assert [make(browser, "Bot").status_code for _ in range(2)] == [200, 409]
    for number in range(MOST_TOKENS - 1):
        make_token(user, str(number))
    assert "Revoke one first" in make(browser, "Another").text


def test_the_command_finds_an_account_or_its_own_guest_but_never_a_visitor():
    user, visitor = account("North"), create_guest("Robo Cop")
    assert user_of(api_token("NORTH")) == user
    secret = api_token("Robo Cop")
    guest = user_of(secret)
    assert (guest.name, guest.is_guest) == ("Robo Cop", True)
    assert user_of(api_token("robo cop")) == guest != visitor
    assert api_token("Robo Cop", "--revoke") == "Tokens revoked: 2"
    assert user_of(secret) is None
    with pytest.raises(CommandError, match="1 to 40"):
        api_token(" ")


def test_a_token_follows_its_user():
    guest, user = create_guest(), account("North")
    secret = make_token(guest, "Bot")
    adopt_guest(guest, user)
    assert user_of(secret) == user
    (listed,) = json.loads(write_own_data(user))["api_tokens"]
    assert (listed["name"], set(listed)) == ("Bot", {"name", "made_on", "used_on"})
    User.objects.update(is_active=False)
    assert user_of(secret) is None
    delete_account(user)
    assert not Token.objects.exists()


def test_the_clean_up_takes_only_a_guest_whose_token_has_long_been_unused():
    secrets = [api_token(name) for name in ("Busy", "Idle", account("North").username)]
    long_ago = datetime.datetime(2020, 1, 1, tzinfo=datetime.UTC)
    User.objects.update(date_joined=long_ago)
    Token.objects.update(made_on=long_ago.date())
    user_of(secrets[0])
    assert clean_up().guests == 1
    assert [user_of(secret) is not None for secret in secrets] == [True, False, True]
