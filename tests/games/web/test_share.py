import pytest
from django.template import Context, Template

from games.web.addresses import is_loopback, shared_url


def share(request, label="Link"):
    template = Template('{% load share %}{% share "/j/abc/" label %}')
    return template.render(Context({"request": request, "label": label}))


def test_the_share_address_wins_over_the_one_being_browsed(rf, settings):
    request = rf.get("/", headers={"host": "localhost:8000"})
    assert shared_url(request, "/j/abc/") == "http://localhost:8000/j/abc/"
    settings.RUMMY_SHARE_URL = "http://192.168.1.5:8000"
    assert shared_url(request, "/j/abc/") == "http://192.168.1.5:8000/j/abc/"


@pytest.mark.parametrize(
    "host",
    ["localhost", "LOCALHOST.", "rummy.localhost", "127.0.0.1", "127.3.2.1", "[::1]", "0.0.0.0"],
)
def test_addresses_that_reach_nobody_else(host):
    assert is_loopback(f"http://{host}:8000/")


@pytest.mark.parametrize("host", ["192.168.1.5", "localhost.example.org", "[fd00::5]", "den.local"])
def test_addresses_that_others_can_reach(host):
    assert not is_loopback(f"http://{host}:8000/")


def test_a_link_that_nobody_can_reach_says_so(rf, settings):
    request = rf.get("/", headers={"host": "127.0.0.1:8000"})
    assert "works only on this computer" in share(request)
    settings.RUMMY_SHARE_URL = "https://rummy.example.org"
    html = share(request)
    assert "only on this computer" not in html
    assert 'value="https://rummy.example.org/j/abc/"' in html


def test_the_code_needs_no_inline_style_and_the_label_stays_text(rf):
    html = share(rf.get("/"), '<i>"North"')
    assert (
        '<div class="qr" role="img" aria-label="QR code: &lt;i&gt;&quot;North&quot;"><svg' in html
    )
    assert "style" not in html
    assert "<i>" not in html
