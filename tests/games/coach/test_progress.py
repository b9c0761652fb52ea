import pytest

from games.accounts.guests import create_guest
from tests.support.leagues import account

pytestmark = pytest.mark.django_db

FINISHED = "Take the lesson again"
PASSWORD = "seven of hearts"
SIGN_UP = {"name": "East", "username": "east", "password1": PASSWORD, "password2": PASSWORD}
WAYS_IN = {"sign-up": SIGN_UP, "sign-in": {"username": "north", "password": "x"}}


def finish_the_lesson(client):
    client.post("/learn/lesson/7/", {"points": 34})


def test_redoing_a_step_leaves_the_lesson_finished(client, attempt):
    finish_the_lesson(client)
    assert attempt("/learn/lesson/1/", "draw", 1) is None
    assert FINISHED in client.get("/learn/").text


@pytest.mark.parametrize("way", WAYS_IN)
def test_a_guests_lessons_go_with_them_into_an_account(client, way):
    account("North")
    client.force_login(create_guest("East"))
    finish_the_lesson(client)
    assert client.post(f"/account/{way}/", WAYS_IN[way]).status_code == 302
    assert FINISHED in client.get("/learn/").text


def test_one_account_does_not_inherit_anothers_lessons(client):
    account("North")
    client.force_login(account("West"))
    finish_the_lesson(client)
    assert client.post("/account/sign-in/", WAYS_IN["sign-in"]).status_code == 302
    assert FINISHED not in client.get("/learn/").text
