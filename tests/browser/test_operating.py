"""What the manual tells a host to do, done: a tunnel, a club's server, an upgrade."""

import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from tests.support import nginx
from tests.support.browser import PATIENCE_MS, wait_online
from tests.support.server import ROOT

pytestmark = pytest.mark.slow

needs_nginx = pytest.mark.skipif(not nginx.PROGRAM, reason="needs nginx")


@pytest.fixture
def visitor(browser):
    context = browser.new_context(ignore_https_errors=True)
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
        environment = proxy.operators_environment
        assert "no issues" in site.output("check", "--deploy", **environment)
        # Together, on an empty database: one migrates while the other waits.
        with ThreadPoolExecutor() as threads:
            list(threads.map(lambda server: server.start(**environment), servers))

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
