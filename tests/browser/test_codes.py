"""Short codes as they are shown and typed."""

import re

from playwright.sync_api import expect

from games.codes.models import Code
from tests.games.codes.devices import grow_older
from tests.scorepad.pad.helpers import new_pad
from tests.support.browser import assert_accessible, off_loop, press, wait_online
from tests.support.tables import Game

SHOWN = "short-code samp:visible"


def type_code(page, code):
    page.get_by_role("link", name="Enter a code").first.click()
    page.get_by_label("Code", exact=True).fill(code.lower())
    press(page, "Use the code")


def test_a_code_brings_a_guests_games_to_an_app_and_another_puts_them_on_a_tv(new_page):
    pad = off_loop(new_pad)
    first, app, tv = new_page(user=pad.created_by), new_page(), new_page("desktop")
    app.goto("/")
    tv.goto("/")
    first.goto("/account/devices/")
    type_code(app, first.locator(SHOWN).inner_text())
    expect(first.locator("#number")).to_have_text(app.locator("#number").inner_text())
    press(first, "Yes, it is mine")
    expect(app.get_by_text("This device will play as Keeper.")).to_be_visible()
    assert_accessible(app)
    press(app, "Bring my games here")
    expect(app.get_by_text("Your games are now on both devices.")).to_be_visible()

    app.goto(pad.get_absolute_url())
    wait_online(app)
    press(app, "Show on a TV")
    type_code(tv, app.locator(SHOWN).inner_text())
    expect(tv.locator("#tv-scores")).to_contain_text("North")
    expect(tv).to_have_url(re.compile(f"{pad.slug}/tv/$"))


def test_a_lobby_never_shows_a_dead_code(new_page):
    game = off_loop(Game, people=1, size=2)
    page = new_page(user=game.host)
    page.goto(game.path)
    wait_online(page)
    shown, output = page.locator(SHOWN), page.locator("#invitation output")
    first = shown.inner_text()

    def sleep(minutes):
        """Whatever is shown the moment that the page wakes, before the server can answer."""
        off_loop(grow_older, Code, minutes=minutes)
        return output.evaluate(
            """(output, later) => {
              const before = Date.now;
              Date.now = () => before() + later;
              document.dispatchEvent(new Event("visibilitychange"));
              return output.textContent;
            }""",
            minutes * 60_000,
        )

    assert sleep(11) == ""
    expect(shown).not_to_have_text(first)
    assert off_loop(Code.objects.filter(text=shown.inner_text().replace(" ", "")).exists)
    page.route("**/code/current/", lambda route: route.abort())
    sleep(1)
    expect(output).to_contain_text("Check your connection")
