import gzip
import re
import socket
import sqlite3
from contextlib import closing

import pytest
from django.conf import settings

from rummy_site.server import network
from rummy_site.server.banner import banner
from tests.support.installation import fetch
from tests.support.server import free_port, wait_until


def test_a_first_start_sets_everything_up_and_a_second_server_is_refused(empty_site):
    server = empty_site.serve(RUMMY_DAILY_CHORES="1")
    assert f"running at {server.local_url}/" in server.log
    assert "--host 0.0.0.0" in server.log
    assert fetch(server, "/healthz").status == 200
    assert b"DEBUG" not in fetch(server, "/no-such-page/").body
    wait_until(lambda: list(empty_site.folder.glob("backups/daily-*.zip")), "the daily backup")

    home = fetch(server, "/", Accept_Encoding="gzip")
    page = gzip.decompress(home.body).decode()
    address = re.search(r"/static/[0-9a-f]{10}/js/site\.js", page)[0]
    script = fetch(server, address, Accept_Encoding="gzip")
    source = (settings.STATICFILES_DIRS[0] / "js/site.js").read_text()
    served = gzip.decompress(script.body).decode().splitlines()
    assert served[:4] == ["", "", "", source.splitlines()[3]], "its code without its comments"
    assert len(served) == len(source.splitlines())
    assert "immutable" in script.headers["Cache-Control"]

    for command in (["start", "--port"], ["runserver"]):
        assert "already running" in empty_site.refusal(*command, free_port())

    key = (empty_site.folder / "secret_key").read_text()
    server.restart()
    assert (empty_site.folder / "secret_key").read_text() == key


def test_a_taken_port_gets_one_line(empty_site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert empty_site.refusal("start", "--port", port).startswith(f"Port {port} is already")


def test_an_unusable_data_folder_gets_one_line_and_does_not_stop_the_solver(empty_site, tmp_path):
    (tmp_path / "file").touch()
    unusable = {"RUMMY_DATA_DIR": str(tmp_path / "file" / "data")}
    assert empty_site.refusal("start", **unusable).startswith("Cannot write to the data folder")
    assert empty_site.output("solve", "--table", "", "--hand", "5C 5D 5S", **unusable)


def test_a_wrong_setting_gets_one_line(empty_site):
    assert empty_site.refusal("start", RUMMY_PUBLIC_URL="example.org").startswith(
        "RUMMY_PUBLIC_URL"
    )


@pytest.mark.parametrize(("name", "scheme"), [("DATABASE_URL", "postgres"), ("REDIS_URL", "redis")])
def test_a_service_that_is_down_gets_one_line_without_its_password(empty_site, name, scheme):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"{scheme}://rummy:sesame@127.0.0.1:{closed.getsockname()[1]}/0"
        line = empty_site.refusal("start", "--port", free_port(), **{name: url})
    assert name in line
    assert "sesame" not in line


def test_data_from_a_newer_release_is_left_alone(site):
    with closing(sqlite3.connect(site.folder / "rummy.sqlite3")) as database, database:
        database.execute("INSERT INTO django_migrations VALUES (NULL, 'games', '9999_next', '')")
    assert "newer release" in site.refusal("start", "--port", free_port())


def test_the_home_address_is_the_one_a_phone_can_reach():
    adapters = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("tun0", "10.8.0.2")]
    adapters += [("vboxnet0", "192.168.56.1"), ("eth1", "169.254.3.4"), ("wlan0", "10.0.0.7")]
    assert network.home_address(adapters) == "10.0.0.7"
    assert network.home_address([*adapters, ("eth0", "192.168.1.20")]) == "192.168.1.20"
    assert network.home_address(adapters[:1]) is None


@pytest.mark.parametrize(
    "adapter",
    [
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "192.168.137.1"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.0.1"),
        ("TAP-Windows Adapter V9", "10.0.0.2"),
        ("p2p-wlan0-0", "192.168.49.1"),
        ("podman0", "10.88.0.1"),
        ("bridge100", "192.168.64.1"),
        ("mesh", "100.101.102.103"),
    ],
)
def test_an_address_that_no_phone_reaches_is_never_the_home_one(adapter):
    assert network.home_address([adapter]) is None
    assert network.home_address([adapter, ("Intel(R) Wi-Fi 6", "172.20.1.5")]) == "172.20.1.5"


def test_a_container_gives_out_only_an_address_of_its_host():
    assert network.home_address([("eth0", "172.17.0.2")], in_container=True) is None
    assert network.home_address([("eth0", "192.168.1.20")], in_container=True) == "192.168.1.20"


def test_links_use_the_public_address_else_the_home_one_else_none(settings, monkeypatch):
    monkeypatch.setattr(network, "own_addresses", lambda: [("wlan0", "192.168.1.20")])
    assert network.share_url("127.0.0.1", 8000) == ""
    assert network.share_url("0.0.0.0", 8000) == "http://192.168.1.20:8000"
    assert network.share_url("fd00::7", 8000) == "http://[fd00::7]:8000"
    settings.RUMMY_PUBLIC_URL = "https://rummy.example.org"
    assert network.share_url("0.0.0.0", 8000) == "https://rummy.example.org"


@pytest.mark.parametrize(("encoding", "ink"), [("utf-8", "▀"), ("cp1252", "\033[7m")])
def test_the_banner_draws_the_home_address_in_what_the_console_can_print(settings, encoding, ink):
    settings.RUMMY_SHARE_URL = "http://192.168.1.20:8000"
    text = banner("0.0.0.0", 8000, encoding).encode(encoding).decode(encoding)
    assert "http://192.168.1.20:8000/" in text
    assert ink in text


def test_a_closed_servers_banner_draws_no_code_that_leads_to_its_closed_door(settings):
    settings.RUMMY_SHARE_URL, settings.RUMMY_INVITED_ONLY = "https://rummy.test", True
    text = banner("127.0.0.1", 8000, "utf-8")
    assert [part in text for part in ("https://rummy.test/", "`invite`", "▀")] == [
        True,
        True,
        False,
    ]
