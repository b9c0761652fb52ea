from ipaddress import ip_network

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from rummy_site.gateway import header
from rummy_site.gateway.origin import same_origin_only
from rummy_site.gateway.proxy import as_the_visitor_sent_it

FORWARDED = {
    "host": "127.0.0.1:8001",
    "x_forwarded_for": "203.0.113.9",
    "x_forwarded_proto": "https",
    "x_forwarded_host": "rummy.example.org",
}


def scope(peer="127.0.0.1", kind="http", **headers):
    pairs = [(name.replace("_", "-").encode(), value.encode()) for name, value in headers.items()]
    return {"type": kind, "scheme": "http", "client": (peer, 50000), "headers": pairs}


@pytest.fixture
def _proxies(settings):
    settings.RUMMY_TRUSTED_PROXIES = [ip_network("127.0.0.1"), ip_network("10.0.0.0/8")]


def test_forwarded_headers_count_for_nothing_by_default():
    assert as_the_visitor_sent_it(scope(**FORWARDED)) == scope(**FORWARDED)


@pytest.mark.usefixtures("_proxies")
def test_forwarded_headers_from_anyone_but_the_proxy_count_for_nothing():
    sent = scope("198.51.100.4", **FORWARDED)
    assert as_the_visitor_sent_it(sent) == sent


@pytest.mark.usefixtures("_proxies")
@pytest.mark.parametrize(("kind", "scheme"), [("http", "https"), ("websocket", "wss")])
def test_the_proxy_says_who_asked_and_how(kind, scheme):
    seen = as_the_visitor_sent_it(scope("::ffff:127.0.0.1", kind, **FORWARDED))
    assert (seen["client"][0], seen["scheme"]) == ("203.0.113.9", scheme)
    assert header(seen, b"host") == "rummy.example.org"


@pytest.mark.usefixtures("_proxies")
@pytest.mark.parametrize(
    ("chain", "visitor"),
    [
        ("192.0.2.1, 203.0.113.9", "203.0.113.9"),
        ("10.1.1.1, 203.0.113.9, 10.2.2.2", "203.0.113.9"),
        ("192.0.2.1, nonsense", "127.0.0.1"),
        ("", "127.0.0.1"),
    ],
)
def test_a_visitor_cannot_choose_their_own_address(chain, visitor):
    assert as_the_visitor_sent_it(scope(x_forwarded_for=chain))["client"][0] == visitor


@pytest.mark.parametrize(
    ("origin", "answer"),
    [
        ("http://192.168.1.20:8000", "websocket.accept"),
        ("https://rummy.example.org", "websocket.accept"),
        ("http://192.168.1.20:9000", "websocket.close"),
        ("http://192.168.1.20", "websocket.close"),
        ("https://rummy.example.org.example.net", "websocket.close"),
        ("null", "websocket.close"),
    ],
)
async def test_only_our_own_pages_open_a_socket(settings, origin, answer):
    settings.RUMMY_PUBLIC_URL = "https://rummy.example.org"
    sent = []

    async def receive():
        return {"type": "websocket.connect"}

    async def send(message):
        sent.append(message["type"])

    async def consumer(scope, receive, send):
        await send({"type": "websocket.accept"})

    await same_origin_only(consumer)(scope(host="192.168.1.20:8000", origin=origin), receive, send)
    assert sent == [answer]


def test_a_socket_to_nowhere_is_refused_and_is_no_server_error(server):
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"{server.socket_url}/ws/nowhere/", origin=server.local_url, proxy=None)
