"""Refusals and outages, as the person at the page sees them."""

import sqlite3
from contextlib import closing, contextmanager

import pytest
from django.db import connection
from django.http import HttpResponse
from django.urls import path

from games.accounts.guests import create_guest
from games.accounts.models import User
from games.web.limits import TooOften
from games.web.refusals import Refused
from rummy_site import urls


def raising(make_error):
    def view(request):
        raise make_error()

    return view


def writing(request):
    User.objects.bulk_create(User(username=f"{n:0100}") for n in range(500))
    return HttpResponse("saved")


urlpatterns = [
    path("refused/", raising(lambda: Refused("The table is <full>."))),
    path("often/", raising(TooOften)),
    path("bug/", raising(ZeroDivisionError)),
    path("write/", writing),
    *urls.urlpatterns,
]
handler400, handler500 = urls.handler400, urls.handler500
pytestmark = [pytest.mark.urls(__name__), pytest.mark.django_db(transaction=True)]
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="breaks an SQLite file")


@pytest.fixture
def client(client):
    client.raise_request_exception = False
    return client


@contextmanager
def pragma(name, value):
    with connection.cursor() as cursor:
        [before] = cursor.execute(f"PRAGMA {name}").fetchone()
        cursor.execute(f"PRAGMA {name} = {value}")
        yield
        cursor.execute(f"PRAGMA {name} = {before}")


@contextmanager
def locked():
    with (
        pragma("busy_timeout", 1),
        closing(sqlite3.connect(connection.settings_dict["NAME"])) as db,
    ):
        db.execute("BEGIN IMMEDIATE")
        yield


def test_a_refused_form_goes_back_to_its_page_with_the_reason(client):
    response = client.post("/refused/", HTTP_REFERER="http://testserver/rules/", follow=True)
    assert response.redirect_chain == [("http://testserver/rules/", 302)]
    assert "The table is &lt;full&gt;." in response.text


def test_a_refusal_never_redirects_to_another_site(client):
    response = client.post("/refused/", HTTP_REFERER="https://example.net/")
    assert response.status_code == 409
    assert "The table is &lt;full&gt;." in response.text


@pytest.mark.parametrize(("address", "status"), [("/refused/", 409), ("/often/", 429)])
def test_htmx_is_told_in_plain_text(client, address, status):
    response = client.post(address, HTTP_HX_REQUEST="true")
    assert (response.status_code, response["Content-Type"]) == (status, "text/plain; charset=utf-8")


def test_too_often_has_its_own_page(client):
    assert client.post("/often/", HTTP_REFERER="http://testserver/").status_code == 429


def test_a_bug_is_not_called_an_outage(client):
    assert client.get("/bug/").status_code == 500


@on_sqlite
def test_a_full_disk_says_so_and_saves_nothing(client):
    connection.cursor().execute("VACUUM")
    with pragma("max_page_count", 1):
        response = client.post("/write/")
    assert response.status_code == 503
    assert "disk is full" in response.text
    assert not User.objects.exists()


@on_sqlite
def test_a_locked_database_says_so_and_saves_nothing(client):
    with locked():
        response = client.post("/write/", HTTP_HX_REQUEST="true")
    assert response.status_code == 503
    assert response.text.startswith("The database is locked")
    assert not User.objects.exists()


@on_sqlite
def test_a_session_that_cannot_be_renewed_is_an_outage_too(client):
    client.force_login(create_guest("North"))
    with locked():
        response = client.get("/")
    assert response.status_code == 503
    assert "database is locked" in response.text
