import logging
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.templatetags.static import static
from django.utils import timezone

from games.accounts.guests import create_guest

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/no-such-page/", "/j/abc/"])
def test_every_page_has_the_strict_policy_and_stays_out_of_shared_caches(client, path):
    response = client.get(path)
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert {"private", "no-store"} & set(response["Cache-Control"].split(", "))


def test_a_secret_address_is_no_referrer_and_is_not_stored(client):
    assert client.get("/rules/")["Referrer-Policy"] == "same-origin"
    for path in ("/j/abc/", "/feed/abc/", "/account/reset/MQ/abc-123/"):
        response = client.get(path)
        assert response["Referrer-Policy"] == "strict-origin"
        assert response["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    "path", ["/j/s3-c_ret/", "/feed/s3cret/", "/reset/MQ/s3cret/", "/in/?next=%2Fj%2Fs3cret%2F"]
)
def test_no_log_line_or_traceback_shows_a_secret_address(path):
    error = ValueError(f"at {path}")
    record = logging.LogRecord("x", 40, "", 0, "GET %s", (path,), (ValueError, error, None))
    [console] = [each for each in logging.getLogger().handlers if each.name == "console"]
    line = console.format(record)
    assert line.count("[secret]") == 2
    assert "s3" not in line


def test_a_sign_in_is_renewed_on_use_but_only_once_a_day(client):
    client.force_login(create_guest("North"))
    soon = timezone.now() + timedelta(days=3)
    Session.objects.update(expire_date=soon)
    cookie = client.get("/").cookies[settings.SESSION_COOKIE_NAME]
    assert cookie["max-age"] == 365 * 24 * 3600
    assert Session.objects.get().expire_date > soon + timedelta(days=360)
    assert settings.SESSION_COOKIE_NAME not in client.get("/").cookies


def test_a_visitor_who_only_reads_gets_no_session(client):
    client.get("/")
    assert not Session.objects.exists()


def test_ten_wrong_passwords_lock_one_name_at_one_address_and_not_the_club(
    client, django_user_model
):
    def sign_in(name, password, address="203.0.113.9"):
        form = {"username": name, "password": password}
        return client.post("/admin/login/", form, REMOTE_ADDR=address).status_code

    for name in ("north", "east"):
        django_user_model.objects.create_superuser(name, password="right")
    assert [sign_in("north", "wrong") for _ in range(10)] == [200] * 9 + [429]
    assert sign_in("north", "right") == 429
    assert sign_in("east", "right") == 302
    assert sign_in("north", "right", "198.51.100.4") == 302


@pytest.mark.parametrize("path", ["/j/a%00b/", "/?q=%00"])
def test_a_nul_in_an_address_never_reaches_the_database(client, path):
    assert client.get(path).status_code == 400


@pytest.mark.parametrize("prefix", ["/static/", "/static/0123456789/"])
def test_a_static_file_of_another_release_is_served_but_not_kept(client, prefix):
    assert "immutable" in client.head(static("js/site.js"))["Cache-Control"]
    response = client.head(f"{prefix}js/site.js")
    assert (response.status_code, response["Cache-Control"]) == (200, "no-cache")
    assert client.head(f"{prefix}../manage.py").status_code == 404
