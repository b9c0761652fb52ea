"""What the manual tells a host to do, done: a tunnel, a club's server, an upgrade."""

import http.client
import json
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from rummy_site.server.listening import MAX_BODY_BYTES
from tests.support import nginx
from tests.support.browser import PATIENCE_MS, wait_online
from tests.support.caddy import Caddy
from tests.support.installation import fetch
from tests.support.server import PATIENCE, ROOT, wait_until

pytestmark = pytest.mark.slow

needs_nginx = pytest.mark.skipif(not nginx.PROGRAM, reason="needs nginx")


@pytest.fixture
def visitor(browser):
    context = browser.new_context(ignore_https_errors=True, service_workers="block")
    context.set_default_timeout(PATIENCE_MS)
    yield context.new_page()
    context.close()


def sit_down(page, seat_link):
    page.goto(seat_link)
    page.click("[data-accept]")
    expect(page.locator("[data-action=draw]")).to_be_enabled()


def draw(page):
    wait_online(page)
    cards = page.locator(".board [data-card]")
    before = cards.count()
    page.click("[data-action=draw]")
    expect(cards).to_have_count(before + 1)


UPLOAD = """async (size) => {
  const body = new Blob([new Uint8Array(size)]);
  const answer = await fetch("/healthz/seen", { method: "POST", body });
  return [answer.status, (await answer.text()).includes("10 MB")];
}"""


def address_seen(caddy, source, claimed):
    options = {"context": caddy.trusting(), "source_address": (source, 0), "timeout": PATIENCE}
    with closing(http.client.HTTPSConnection("localhost", caddy.port, **options)) as line:
        line.request("GET", "/healthz/seen", headers={"X-Forwarded-For": claimed})
        return json.load(line.getresponse())["visitor"]


def test_a_familys_server_behind_caddy_is_set_up_as_the_manual_says_and_plays(site, visitor):
    server = site.server(RUMMY_DAILY_CHORES="1")
    with Caddy(server) as caddy:
        site.output("configure", "--https", caddy.url, "RUMMY_INVITED_ONLY=1")
        server.start()
        plain = fetch(SimpleNamespace(port=caddy.plain_port), "/rules/", Host="localhost")
        assert re.fullmatch(r"https://localhost(:\d+)?/rules/", plain.headers["Location"])
        assert fetch(server, "/rules/").headers["Location"] == f"{caddy.url}/rules/"
        # Linux answers on all of 127.0.0.0/8, so a visitor's address can differ from the proxy's.
        assert address_seen(caddy, "127.0.0.2", claimed="127.0.0.3") == "127.0.0.2"

        assert visitor.goto(caddy.url).status == 403
        # The first gets as far as the check for a form's token.
        assert visitor.evaluate(UPLOAD, MAX_BODY_BYTES) == [403, False]
        assert visitor.evaluate(UPLOAD, MAX_BODY_BYTES + 1) == [413, True]
        seat_link = caddy.url + site.samples()["table"]
        sit_down(visitor, seat_link)
        assert all(cookie["secure"] for cookie in visitor.context.cookies())
        draw(visitor)

        wait_until(lambda: list(site.folder.glob("backups/daily-*.zip")), "the daily backup")
        report = site.output("checkup", SSL_CERT_FILE=str(caddy.authority))
        assert re.findall(r"^ok +(\w+)", report, re.M) == ["Address", "HTTPS", "Sockets", "Backups"]

        server.stop()
        assert visitor.evaluate("async (link) => (await fetch(link)).status", seat_link) == 502
        wait_until(lambda: '"status": 502' in caddy.log, "Caddy's complaint")
        assert seat_link.split("/")[-2] not in caddy.log + server.log


@needs_nginx
def test_friends_play_through_a_tunnel_while_the_host_stays_on_localhost(site, visitor):
    server = site.server()
    with nginx.Nginx(server) as tunnel:
        server.start(RUMMY_PUBLIC_URL=tunnel.url, RUMMY_TRUSTED_PROXIES="127.0.0.1")
        sit_down(visitor, tunnel.url + site.samples()["table"])
        draw(visitor)

        visitor.goto(f"{server.local_url}/")
        visitor.locator("form[action='/play/computer/'] button").first.click()
        visitor.wait_for_url("**/play/*/")
        visitor.goto(f"{visitor.url}links/watch/")
        expect(visitor.locator(f"input[value^='{tunnel.url}/j/']")).to_be_visible()


@needs_nginx
def test_two_processes_behind_nginx_lose_one_and_log_no_secret(
    empty_site, postgresql, redis, visitor
):
    site = empty_site
    site.environment.update(DATABASE_URL=postgresql.url, REDIS_URL=redis.url)
    servers = [site.server(), site.server()]
    with nginx.Nginx(*servers) as proxy:
        site.output("configure", "--https", proxy.url)
        assert "no issues" in site.output("check", "--deploy")
        # Together, on an empty database: one migrates while the other waits.
        with ThreadPoolExecutor() as threads:
            list(threads.map(lambda server: server.start(), servers))

        seat_link = site.samples()["table"]
        sit_down(visitor, proxy.plain_url + seat_link)
        assert visitor.url.startswith(proxy.url)
        assert all(cookie["secure"] for cookie in visitor.context.cookies())
        draw(visitor)
        servers[0].stop()
        visitor.reload()
        draw(visitor)
        servers[1].stop()
        assert visitor.goto(proxy.url + seat_link).status == 502

        logs = proxy.logs + servers[0].log + servers[1].log
        assert "GET /play/" in logs
        assert seat_link.split("/")[2] not in logs


def test_after_an_upgrade_an_open_table_reloads_with_new_scripts_and_its_draft(
    site, visitor, tmp_path
):
    server = site.serve()
    sit_down(visitor, server.url + site.samples()["table"])
    draw(visitor)
    hand = visitor.locator(".hand [data-card]")
    held = hand.count()
    hand.last.click()
    visitor.click(".board-held [data-action=new]")
    expect(hand).to_have_count(held - 1)

    server.checkout = tmp_path / "upgraded"
    for folder in ("rummy_site", "games", "scorepad", "scripts", "templates", "static"):
        shutil.copytree(ROOT / folder, server.checkout / folder)
    shutil.copy(ROOT / "manage.py", server.checkout)
    # No page names this module: only other modules import it.
    with (server.checkout / "static/js/i18n.js").open("a") as module:
        module.write("\ndocument.documentElement.dataset.upgraded = 'yes';\n")
    server.restart()

    expect(visitor.locator("html")).to_have_attribute("data-upgraded", "yes")
    expect(visitor.locator("[data-action=undo]")).to_be_enabled()
    expect(hand).to_have_count(held - 1)
