"""What iOS and older browsers need, with Chromium made to behave as they are documented to."""

import pytest
from playwright.sync_api import expect

from tests.browser.pad.helpers import pad_with
from tests.browser.table.seat import Seat, dealt
from tests.support.browser import press

HANDS = "5H 6H 7H 9D 9H JK 2D 4D QD KC", "AS 2S 3S 9C 10D 9S 2C 4C 6C 8H"
# The screen lock is granted, and audio starts, only while a tap is being handled.
ONLY_IN_A_TAP = """
const inTap = () => ["click", "touchend"].includes(window.event?.type);
window.granted = { locks: 0, tones: 0 };
const request = async () => {
  if (!inTap()) throw new DOMException("", "NotAllowedError");
  granted.locks += 1;
  return { released: false };
};
Object.defineProperty(navigator, "wakeLock", { value: { request } });
let isRunning = false;
AudioContext.prototype.resume = () => new Promise((done) => (isRunning ||= inTap()) && done());
OscillatorNode.prototype.start = () => (granted.tones += isRunning);
OscillatorNode.prototype.stop = () => {};
localStorage.setItem("rummy:options", '{"sound": true}');
"""


def test_one_tap_keeps_the_screen_on_and_lets_the_turn_chime(new_page):
    game = dealt(*HANDS)
    east = new_page(user=game.users[1])
    east.add_init_script(ONLY_IN_A_TAP)
    Seat(east, game.path)
    for _ in range(2):
        east.locator(".board-prompt").tap()
    assert east.evaluate("granted") == {"locks": 1, "tones": 0}
    north = Seat(new_page(user=game.host), game.path)
    north.draw()
    north.lay("5H 6H 7H")
    expect(east.locator(".seats > li").first).to_contain_text("11")
    before = east.evaluate("granted.tones")
    north.tap("play")
    expect(east.locator(".board[data-my-turn]")).to_be_visible()
    assert east.evaluate("granted.tones") == before + 2


def test_a_negative_total_with_a_comma_is_typed_on_the_number_keys(new_page):
    match = pad_with(players=2)
    page = new_page(user=match.created_by)
    page.goto(f"{match.get_absolute_url()}result/")
    totals = page.locator("[inputmode=decimal]")
    page.get_by_role("button", name="Change the sign").first.tap()
    page.keyboard.type("12,5")
    totals.last.fill("1,250")
    press(page, "Save the result")
    # It could mean either of two numbers.
    expect(page.get_by_text("Enter a number, such as")).to_have_count(1)
    totals.last.fill("۳٫۵")
    press(page, "Save the result")
    assert [seat.given_total for seat in match.seats.all()] == [-12.5, 3.5]


@pytest.mark.parametrize(("language", "words"), [("en", "too old"), ("fa", "قدیمی")])
def test_only_an_older_browser_is_told_so_and_without_scripts(new_page, language, words):
    def without_has(route):
        sheet = route.fetch()
        route.fulfill(response=sheet, body=sheet.text().replace(":has(", ":unknown("))

    page = new_page(language=language, secure=True, java_script_enabled=False)
    page.goto("/rules/")
    expect(page.locator("#old-browser")).to_be_hidden()
    page.route("**/site.css", without_has)
    page.reload()
    expect(page.locator("#old-browser")).to_be_visible()
    expect(page.locator("#old-browser")).to_contain_text(words)
