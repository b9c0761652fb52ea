"""What surrounds a page on a phone: the header, the main navigation and the banners."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from scorepad.leagues.nights import planning, running
from tests.browser.pad.helpers import hands, open_sheet, pad_with
from tests.browser.table.seat import Seat, dealt
from tests.support.browser import off_loop
from tests.support.leagues import Club

PHONE = {"width": 360, "height": 640}
SIDEWAYS = {"width": 640, "height": 360}
ZOOMED = {"width": 180, "height": 320}
HANDS = "5H 6H 7H 9D 9H JK 2D 4D QD KC", "AS 2S 3S 9C 10D 9S 2C 4C 6C 8H"

UNDER_THE_NAVIGATION = """() => {
  const bar = document.querySelector(".site-nav");
  return [...document.querySelectorAll(":is(main, footer) :is(a, button, input, summary)")]
    .filter((control) => {
      control.focus();
      const { bottom } = control.getBoundingClientRect();
      return control === document.activeElement && bottom > bar.getBoundingClientRect().top;
    })
    .map((control) => control.outerHTML);
}"""
# A phone's keyboard shrinks only the visual viewport.
KEYBOARD = """(height) => {
  const value = innerHeight - height;
  Object.defineProperty(visualViewport, "height", { value, configurable: true });
  visualViewport.dispatchEvent(new Event("resize"));
}"""


def top(locator):
    return locator.first.bounding_box()["y"]


def bottom(locator):
    box = locator.first.bounding_box()
    return box["y"] + box["height"]


def main_pages():
    """An organiser, and what they come to each page for."""
    club = Club("Thursday Night Club")
    finished = club.result(North=30, East=20, South=10)
    pad = club.start("North", "East")
    night = running.open_night(
        club.league, [club["South"], club["West"]], kind="paper", method="mix", table_size=4
    )
    planning.propose(night)
    return club.organiser, {
        night.get_absolute_url(): "#seating h3",
        "/": ".home h2",
        "/play/": "#find label",
        "/pad/": "#start :is(label, select):visible",
        pad.match.get_absolute_url(): "#running .figure",
        "/leagues/": "main .rows > li",
        club.url("standings", season="all"): ".standings tbody tr",
        club.url("matches", season="all"): "main .rows > li",
        club.url("members"): "main .rows > li",
        club.url("records", season="all"): ".record",
        reverse("games:match", args=[finished.match.slug]): ".places > li",
        "/learn/": ".lesson-offer",
        "/rules/": "#cards",
    }


@pytest.mark.parametrize("language", ["en", "fa"])
def test_content_starts_in_the_upper_half_of_a_phone(new_page, language):
    organiser, contents = off_loop(main_pages)
    page = new_page(user=organiser, language=language, viewport=PHONE)
    starts = {}
    for path, content in contents.items():
        page.goto(path)
        expect(page.locator(content).first).to_be_visible()
        page.evaluate("document.fonts.ready")
        starts[path] = top(page.locator(content)) + page.evaluate("scrollY")
    assert {path: y for path, y in starts.items() if y > PHONE["height"] / 2} == {}


def test_the_navigation_is_under_the_thumb_and_in_nothing_s_way(new_page):
    page = open_sheet(new_page, pad_with("4!,9,12", "8,8,20"), viewport=PHONE)
    bar = page.get_by_role("navigation", name="Main")
    assert bottom(bar) == PHONE["height"]
    assert page.evaluate(UNDER_THE_NAVIGATION) == []

    page.get_by_label("Cards", exact=True).check()
    hands(page).first.focus()
    page.locator('#keypad [data-key="K"]').click()
    expect(hands(page).first).to_have_value("K")
    assert top(page.locator("#hands")) >= 0
    assert bottom(page.locator("#save")) <= top(bar)

    page.evaluate(KEYBOARD, 280)
    expect(bar).to_be_hidden()
    page.evaluate(KEYBOARD, 0)
    expect(bar).to_be_visible()

    for size in (SIDEWAYS, ZOOMED):
        page.set_viewport_size(size)
        expect(bar).to_have_css("position", "static")
    page.set_viewport_size(SIDEWAYS)
    assert page.locator(".site-header").bounding_box()["height"] < 50


def test_a_banner_makes_room_for_itself(new_page):
    game = dealt(*HANDS)
    table = new_page(user=game.host, viewport=PHONE)
    Seat(table, game.path)
    sheet = open_sheet(new_page, pad_with(), viewport=PHONE)
    # In one step, as the next frame would hide the banner again.
    overlap = """(id) => {
      const banner = document.getElementById(id);
      banner.hidden = false;
      const { height, bottom } = banner.getBoundingClientRect();
      const covered = bottom - document.querySelector("header").getBoundingClientRect().top;
      const scrolls = document.documentElement.scrollHeight > innerHeight;
      banner.hidden = true;
      return { shows: height > 0, covered, scrolls };
    }"""
    for banner in ("live-offline", "live-slow"):
        assert table.evaluate(overlap, banner) == {"shows": True, "covered": 0, "scrolls": False}
        assert sheet.evaluate(overlap, banner) == {"shows": True, "covered": 0, "scrolls": True}
