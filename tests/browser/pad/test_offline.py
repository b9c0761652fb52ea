"""A holiday with the server stopped, and coming home to a new release."""

import datetime
import json
import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.engine.record_json import record_from_json
from games.models import Match
from games.records import record_of
from tests.browser.conftest import DEVICES
from tests.scorepad.pad.helpers import names, totals
from tests.support.browser import (
    PATIENCE_MS,
    assert_accessible,
    close_tab,
    off_loop,
    press,
    sign_in,
    wait_online,
    watch,
)
from tests.support.leagues import Club
from tests.support.server import ROOT, wait_until

from .helpers import enter, expect_totals, pad_with, wait_ready, wait_sent

pytestmark = pytest.mark.slow

EVERYTHING_KEPT = """async () => {
    const kept = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) {
            const isFile = request.url.includes("/static/");
            const answer = await cache.match(request, { ignoreVary: true });
            kept[`${name} ${request.url}`] = isFile ? "" : await answer.text();
        }
    }
    return JSON.stringify(kept);
}"""


@pytest.fixture
def switch_on(browser, launching, server, tmp_path):
    """Starts a phone's browser, closing the one before. They share one profile on disk."""
    running, problems = [], []

    def start():
        if running:
            running.pop().close()
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            base_url=server.local_url,
            timezone_id="UTC",
            **launching,
            **DEVICES["phone"],
        )
        context.set_default_timeout(PATIENCE_MS)
        running.append(context)
        watch(context, problems, allow=())
        return context.pages[0]

    yield start
    found = list(problems)
    running.pop().close()
    assert not found, "\n".join(found)


def next_release(folder):
    """A copy of this checkout that differs by one file."""
    for name in ("games", "scorepad", "rummy_site", "scripts", "templates", "static"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("manage.py", "pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, folder)
    (folder / "static/new.txt").write_text("new")
    return folder


def test_a_week_away_reaches_the_league(switch_on, server, tmp_path, monkeypatch):
    club = off_loop(Club)
    member = off_loop(club.user_for, "North")
    off_loop(club.result, North=30, East=20, South=10)
    earlier = pad_with("0,100,100", keeper=member)
    page = switch_on()
    sign_in(page, member)
    page.goto(club.url("standings"))
    page.goto("/pad/")
    wait_ready(page)
    page.wait_for_function("(slug) => localStorage[`pad:${slug}:sheet`]", arg=earlier.slug)
    server.stop()

    first_day = datetime.date(2025, 7, 1)
    page.clock.set_system_time(f"{first_day}T20:00:00Z")
    page.goto(club.url("standings"))
    expect(page.get_by_role("heading", name="This page needs a connection")).to_be_visible()
    page.get_by_role("link", name="Rules of the game").click()
    expect(page.locator("#scoring")).to_contain_text("Going out adds 25")
    page.go_back()
    page.get_by_role("link", name="Open the scorepad").click()
    page.locator(f'#on-device [href="{earlier.get_absolute_url()}"]').click()
    expect(page.get_by_role("heading", name="North wins the match")).to_be_visible()

    page.goto("/pad/")
    page.get_by_label("Count it in a league").select_option(label=club.league.name)
    for name in ("East", "North"):
        press(page, name)
    press(page, "Start scoring")
    enter(page, 0, 30)
    enter(page, 9, 0)
    press(page, "Undo: Round 2 entered")
    page.get_by_role("link", name="Players and order").click()
    page.get_by_label("In the place of East").select_option(label="South")
    press(page, "Save the players")
    enter(page, 0, 90)
    expect(page.get_by_role("heading", name="South wins the match")).to_be_visible()
    assert_accessible(page)
    expect(page.get_by_text("You can share the result once")).to_be_visible()
    page.locator("#not-sent summary").click()
    with page.expect_download() as saved:
        press(page, "Save the match as a file")
    record = record_from_json(json.loads(Path(saved.value.path()).read_text()))

    page.clock.set_system_time("2025-07-02T20:00:00Z")
    press(page, "Rematch")
    expect_totals(page, 0, 0)
    enter(page, 200, 0)
    expect(page.get_by_role("heading", name="North wins the match")).to_be_visible()

    page = switch_on()
    sign_in(page, member)
    page.goto("/pad/")
    expect(page.locator("#on-device .badge")).to_have_text(["Unsent", "Unsent"])
    press(page, "South · North")
    press(page, "Start scoring")
    enter(page, 0, 5)
    page.get_by_role("link", name="Players and order").click()
    page.get_by_label("In the place of South").fill("West")
    press(page, "Save the players")
    press(page, "Finish early")
    page.locator("#confirm [value=yes]").click()
    expect(page.get_by_role("heading", name="West wins the match")).to_be_visible()
    press(page, "فارسی")
    expect(page.locator("#final h2")).to_have_text("West برندهٔ بازی شد")
    expect_totals(page, "۳۰", "۰")
    held = page.evaluate(EVERYTHING_KEPT)
    # The rules' own examples are played by North.
    held = re.sub(r'<caption id=\\"scoring-examples.*?</table>', "", held)
    assert not [secret for secret in (club.league.name, "North", "/j/") if secret in held]

    monkeypatch.setattr(server, "checkout", next_release(tmp_path / "next"))
    server.start(PYTHONPATH=str(ROOT))
    wait_sent(page)
    wait_online(page)
    first, second, friendly = Match.objects.filter(created_by=member).order_by("pk")[1:]
    assert record_of(first) == record
    assert [(entry.match, entry.day) for entry in club.league.entries.order_by("position")][1:] == [
        (first, first_day),
        (second, datetime.date(2025, 7, 2)),
    ]
    assert {change.made_at.date() for change in first.changes.all()} == {first_day}
    assert (names(friendly), totals(friendly)) == (["West", "North"], [55, 0])
    assert off_loop(club.rows)["North"].tally.played == 3

    release = server_release(page)
    assert release not in held
    # The open sheet reloads itself for the new release, which would cut a navigation short.
    sheet, page = page, page.context.new_page()
    close_tab(sheet)
    page.goto("/pad/")
    wait_until(lambda: release_caches(page) == [f"pad-release-{release}"], "the new worker")
    server.stop()
    page.goto(second.get_absolute_url())
    expect_totals(page, "۰", "۲۲۵")


def server_release(page):
    return page.request.get("/service-worker.js").text().split('"release": "')[1][:10]


def release_caches(page):
    return [name for name in page.evaluate("caches.keys()") if name.startswith("pad-release-")]
