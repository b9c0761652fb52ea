"""Bodies, messages and connections past the server's limits."""

import http.client
import socket
from contextlib import ExitStack, closing, suppress

import pytest
from websockets.exceptions import ConnectionClosed

from rummy_site.server.listening import MAX_BODY_BYTES
from tests.faults.sites import seat_tables, tabs
from tests.support.installation import Installation, fetch
from tests.support.server import wait_until

MEGABYTE = bytes(2**20)


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("listening"))
    site.running = site.serve(DJANGO_SETTINGS_MODULE="tests.rummy_site.select_settings")
    yield site
    site.stop_servers()


@pytest.fixture
def line(windows):
    with closing(http.client.HTTPConnection("127.0.0.1", windows.running.port, timeout=60)) as line:
        yield line


@pytest.mark.parametrize(
    ("headers", "limit"),
    [
        ({"Expect": "100-continue"}, "up to 10 MB"),
        ({"Accept-Language": "fa"}, "۱۰ مگابایت"),
        ({"Accept-Language": "en", "Cookie": "django_language=fa"}, "۱۰ مگابایت"),
    ],
)
def test_a_declared_length_is_refused_before_any_of_the_body_is_sent(line, headers, limit):
    line.request("POST", "/", headers={"Content-Length": 200_000_000, **headers})
    answer = line.getresponse()
    assert answer.status == 413
    assert limit in answer.read().decode()


@pytest.mark.parametrize(("size", "status"), [(MAX_BODY_BYTES, 403), (MAX_BODY_BYTES * 3, 413)])
def test_a_client_that_sends_everything_first_gets_its_answer(line, size, status):
    line.request("POST", "/", bytes(size), {"Content-Type": "multipart/form-data; boundary=x"})
    assert line.getresponse().status == status


def test_an_undeclared_body_is_cut_off(line):
    with pytest.raises(ConnectionError):
        line.request("POST", "/", (MEGABYTE for _ in range(200)))


async def test_a_huge_message_closes_its_socket_alone(windows):
    table, server = seat_tables(windows, table={})["table"], windows.running
    async with tabs(table, (0, server), (1, server)) as (north, east):
        with suppress(ConnectionClosed):
            await east.send("say", text="x" * 2**21)
        await east.until(lambda: not east.is_open)
        assert await north.move("draw") == "confirmed"


def test_connections_past_the_limit_of_windows_are_turned_away_and_the_rest_go_on(windows, line):
    server = windows.running
    line.connect()
    with ExitStack() as crowd:
        for _ in range(600):
            last = crowd.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
        assert last.recv(1) == b""
        line.request("GET", "/rules/")
        assert line.getresponse().status == 200

    def has_room():
        with suppress(ConnectionError):
            return fetch(server, "/rules/").status == 200

    wait_until(has_room)
    assert server.log.count("turned away") == 1
