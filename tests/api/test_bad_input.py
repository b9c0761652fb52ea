"""Whatever is sent, a refusal has the API's shape."""

from urllib.parse import quote

import pytest
from django.db import OperationalError

from rummy_site.api import guards, tables
from tests.support.api import Program, refusal
from tests.support.leagues import Club

BAD = (
    None,
    True,
    -5,
    1.5,
    10**30,
    "",
    "9" * 5000,
    "a\0b",
    "\ud800",
    "²\u202e<%s/",
    [],
    [[]],
    {"": 1},
)


def test_in_every_field_and_address(game, north):
    club = Club()
    club.user_for("North", north.user), club["East"]
    league = f"leagues/{club.league.slug}"
    result = {"players": ["North", "East"], "totals": [1, 2], "places": [2, 1], "command": "a"}
    for path, good in {
        "tables": {"opponents": ["level1"], "rules": {"target": 1}},
        "join": {"invitation": "a"},
        f"tables/{game.slug}/moves": {"move": "pass", "version": 1, "command": "a"},
        f"{league}/matches": result | {"date": "2025-02-30", "confirmed": False},
    }.items():
        for bad in BAD:
            bodies = [bad, {str(bad): 1}, *(good | {name: bad} for name in good)]
            bodies += [good | {name: [bad, bad]} for name in good if isinstance(good[name], list)]
            bodies += [good | {"rules": {"target": bad}}, good | {"rules": {str(bad): 1}}]
            for body in bodies:
                response = north.ask("POST", path, body)
                if response.status_code >= 300:
                    assert refusal(response)[0] in (404, 409, 422), (path, body)
    for bad in ("9" * 5000, "a\0b", "²\u202e<%s", b"\xff"):
        for path in (
            *("tables/{}", "matches/{}", "leagues/{}", "{}", "tables?page={}", "tables?over={}"),
            *(f"tables/{game.slug}?after={{}}", f"{league}/matches?season={{}}"),
        ):
            assert refusal(north.ask("GET", path.format(quote(bad))))[0] in (404, 422), path


def test_each_refusal_names_its_cause(north, settings):
    for method, path, body, status, code, cause in (
        ("GET", "tables/", None, 404, "not_found", "final slash"),
        ("GET", "docs", None, 404, "not_found", "openapi.json"),
        ("DELETE", "tables", None, 405, "wrong_method", "POST"),
        ("POST", "tables", b"{'a': 1}", 422, "bad_json", "column 2"),
        ("POST", "tables", b"[" * 9000, 422, "bad_json", "recursion"),
        ("POST", "tables", b'{"opponents": NaN}', 422, "bad_json", "column"),
        ("POST", "tables", b"\xff\xfe", 422, "bad_json", "column 1"),
        ("POST", "tables", b" " * 20_000, 413, "too_large", "16384"),
        ("POST", "tables", b" " * 3_000_000, 413, "too_large", "16384"),
        ("POST", "tables", None, 422, "invalid", "required"),
        ("POST", "tables", {"opponents": ["level11"]}, 422, "invalid", "level10"),
        ("POST", "tables", {"opponents": ["level1"], "rule": {}}, 422, "invalid", "rule: Extra"),
        ("POST", "tables", {"opponents": ["level1"], "rules": {"a": 1}}, 422, "bad_record", "“a”"),
    ):
        response = north.ask(method, path, body)
        assert refusal(response) == (status, code), response.text
        assert cause in response.json()["message"]
    assert north.ask("POST", "tables", b'\xef\xbb\xbf{"opponents": ["level1"]}').status_code == 201
    settings.ALLOWED_HOSTS = ["elsewhere.test"]
    assert refusal(north.ask("GET", "tables")) == (400, "bad_request")


def test_only_a_token_lets_anyone_in_and_no_cookie_is_set(game, north, client):
    client.force_login(north.user)
    for header in ("", "Bearer", "Bearer é\0", f"Basic {north.token}", f"Bearer {north.token}0"):
        response = client.get("/api/v1/tables", headers={"Authorization": header})
        assert refusal(response) == (401, "bad_token")
    north.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fa"
    response = north.move(game, "pass")
    assert response.json()["message"] == "You cannot pass while the stock still has cards."
    assert (response["Cache-Control"], response.cookies) == ("no-store", {})


def test_each_limit_says_how_long_to_wait(north, east, monkeypatch, limits_clock):
    limits_clock.seconds = 45
    for name, most in (
        ("REQUESTS_A_MINUTE", 3),
        ("TOKENLESS_A_MINUTE", 1),
        ("CREATIONS_AN_HOUR", 1),
    ):
        monkeypatch.setattr(guards, name, most)
    for ask, wait in (
        (lambda: Program(None).ask("GET", "openapi.json"), "15"),
        (lambda: north.post("tables", opponents=["level1"]), "3555"),
        (lambda: north.ask("GET", "tables"), "15"),
    ):
        assert ask().status_code < 300
        assert (refusal(response := ask()), response["Retry-After"]) == ((429, "too_often"), wait)
    assert refusal(Program(None).ask("GET", "tables")) == (429, "too_often")
    assert east.get("tables")["tables"]


@pytest.mark.parametrize(
    ("error", "answer"),
    [(OperationalError, (503, "unavailable")), (KeyError, (500, "server_error"))],
)
def test_an_outage_and_a_fault_have_the_same_shape(game, north, monkeypatch, error, answer):
    def fail(table):
        raise error("a secret")

    monkeypatch.setattr(tables, "scene_of", fail)
    response = north.ask("GET", f"tables/{game.slug}")
    assert refusal(response) == answer
    assert "a secret" not in response.text
