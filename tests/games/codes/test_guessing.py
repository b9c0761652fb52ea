"""The limits on wrong codes."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.test import RequestFactory
from redis import RedisError

from games.accounts.links import link_for
from games.codes import guessing
from games.codes.issuing import NoSuchCode, code_for
from games.web.refusals import Refused
from tests.support.tables import Game

from .devices import WRONG, Device

pytestmark = pytest.mark.django_db

TOO_MANY = "Too many wrong codes"


@pytest.fixture
def code(monkeypatch):
    monkeypatch.setattr("games.codes.issuing.random_text", lambda: "AAAAAA")
    return code_for(link=link_for(Game().match, "join")).text


def is_looked_up(address):
    try:
        with guessing.one_guess(RequestFactory().post("/code/", REMOTE_ADDR=address)):
            raise NoSuchCode
    except Refused as refusal:
        return isinstance(refusal, NoSuchCode)


def guesses(address, tries):
    return sum(is_looked_up(address) for _ in range(tries))


def test_only_wrong_codes_count_and_past_the_limit_a_right_one_looks_the_same(code, limits_clock):
    club = Device()
    for _ in range(guessing.WRONG_A_MINUTE):
        assert club.post("/code/", {"code": code}).status_code == 302
        assert "six" in club.post("/code/", {"code": "CCC"}).text
        assert WRONG in club.post("/code/", {"code": "CCCCCC"}).text
    assert TOO_MANY in club.type("CCCCCC").text
    assert TOO_MANY in club.type(code).text
    limits_clock.seconds += 60
    assert club.type(code).status_code == 302


def test_an_address_gets_sixty_guesses_an_hour(limits_clock):
    by_minute = []
    for limits_clock.seconds in range(0, 8 * 60, 60):
        by_minute.append(guesses("192.0.2.9", 15))
    assert by_minute == [10] * 6 + [0] * 2


def test_one_guesser_locks_out_nobody_else_even_with_a_range_of_addresses(code):
    assert sum(is_looked_up(f"2001:db8:1:{subnet:x}::1") for subnet in range(200)) == 10
    assert guesses("192.0.2.9", 5) + guesses("::ffff:192.0.2.9", 200) == 10
    assert Device(address="2001:db8:2::1").type(code).status_code == 302


def test_many_guessers_get_120_a_minute_and_cost_others_only_that_minute(code, limits_clock):
    assert sum(guesses(f"198.51.100.{host}", 10) for host in range(20)) == 120
    assert guesses("192.0.2.1", 70) == 0
    assert TOO_MANY in Device().type(code).text
    limits_clock.seconds += 60
    assert Device().type(code).status_code == 302


def test_guesses_at_once_do_not_pass_the_limit():
    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(is_looked_up, ["192.0.2.9"] * 40)) == 10


def test_no_code_is_looked_up_while_guesses_cannot_be_counted(code, monkeypatch):
    def down(*arguments):
        raise RedisError

    monkeypatch.setattr("games.web.limits._count", down)
    assert "cannot be checked just now" in Device().type(code).text


def test_the_pages_themselves_are_limited(monkeypatch):
    monkeypatch.setattr(guessing, "REQUESTS_A_MINUTE", 2)
    paths = ["/code/", "/code/arrive/", "/account/devices/"]
    assert [Device().get(path).status_code for path in paths] == [200, 200, 429]
