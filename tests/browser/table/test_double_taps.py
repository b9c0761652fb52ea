"""A control that has just appeared under a finger ignores it. The page's clock is held still."""

import pytest
from playwright.sync_api import expect

from tests.browser.table.seat import dealt, on_one_device
from tests.games.live.conftest import EAST, KNOCK, NORTH
from tests.support.finger import Finger, middle

# Whatever the layout, the next thing to press lies under the finger.
STRETCH = """(selector) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`${selector} { position: fixed; inset: 0; z-index: 9; max-width: none }`);
  document.adoptedStyleSheets = [sheet];
}"""
TAPS_COUNTED = """() => {
  window.taps = 0;
  document.addEventListener("click", () => (window.taps += 1));
}"""


def taps_taken(page, point):
    """How many of one tap the page gets to hear of."""
    page.evaluate(TAPS_COUNTED)
    page.touchscreen.tap(*point)
    return page.evaluate("window.taps")


@pytest.mark.parametrize("first", ["Next round", "Draw 3 of 3"])
def test_the_second_tap_uncovers_no_hand(sit, first):
    ends_turn = first.startswith("Draw")
    hands = (EAST, NORTH) if ends_turn else (NORTH, EAST)
    stock, moves = ("2H 2S 5H", ["draw", "draw"]) if ends_turn else ("AS", KNOCK)
    both = sit(on_one_device(*hands, stock=stock, moves=moves))
    page = both.page
    if ends_turn:
        both.choose("Show North’s hand")
    point = both.spot(page.get_by_role("button", name=first))
    both.stop_time()
    page.evaluate(STRETCH, "#reveal-1")
    page.touchscreen.tap(*point)
    expect(page.locator(".cover")).to_contain_text("Pass the device to East")
    page.clock.run_for(250)
    assert taps_taken(page, point) == 0
    page.clock.run_for(300)
    page.touchscreen.tap(*point)
    expect(page.locator("#hand-owner")).to_have_text("East’s hand")


def test_a_sheet_outlasts_the_double_tap_that_opened_it_and_keys_work_at_once(sit):
    north = sit(dealt(NORTH, EAST))
    page = north.page
    point = north.spot(page.get_by_role("button", name="Menu"))
    north.stop_time()
    page.mouse.click(*point)
    page.mouse.click(*point)
    expect(page.locator("#menu")).to_be_visible()
    page.locator("#menu [data-close]").first.press("Enter")
    expect(page.locator("#menu")).to_be_hidden()


def test_the_second_tap_presses_nothing_on_the_next_page(sit):
    north = sit(dealt(NORTH, EAST))
    page = north.page
    north.choose("Menu")
    point = north.spot(page.locator("#menu").get_by_role("link", name="Home"))
    north.stop_time()
    with page.expect_navigation():
        page.touchscreen.tap(*point)
    page.evaluate(STRETCH, ".site-header .brand")
    assert taps_taken(page, point) == 0


def test_quick_taps_on_what_was_there_all_count(sit):
    north = sit(dealt(NORTH, EAST))
    page, finger = north.page, Finger(north.page)
    north.spot(north.held("5C"))
    cards = [middle(card) for card in page.locator(".hand .card").all()[:4]]
    north.stop_time()
    for point in [*cards, cards[-1]]:
        finger.tap(point)
        page.clock.run_for(100)
    expect(page.locator('.hand [aria-pressed="true"]')).to_have_count(3)
    finger.tap(middle(north.button("new")))
    expect(page.locator(".board-table .card")).to_have_count(3)


APPEARS_AS_THE_WATCH_ENDS = """async () => {
  let now = JSON.parse(sessionStorage.getItem("rummy:tap")).at + 3000;
  Date.now = () => now++;
  const button = document.body.appendChild(document.createElement("button"));
  Object.assign(button.style, { position: "fixed", inset: 0, width: "100%", zIndex: 99 });
  button.style.height = "100%";
  const states = [];
  for (let frames = 0; frames < 3; frames++) {
    await new Promise(requestAnimationFrame);
    states.push(button.style.pointerEvents);
  }
  return states;
}"""


def test_a_control_that_appears_as_the_watch_ends_does_not_stay_deaf(page):
    page.goto("/rules/")
    page.evaluate("const now = Date.now(); Date.now = () => now")
    page.locator("h1").tap()
    assert page.evaluate(APPEARS_AS_THE_WATCH_ENDS) == ["none", "", ""]


BECOMES_ANOTHER_CONTROL_AS_THE_POINTER_COMES = """(button) => {
  window.clicks = 0;
  button.addEventListener("click", () => (window.clicks += 1));
  button.addEventListener("pointermove", () => (button.id = "another"), { once: true });
}"""


@pytest.mark.parametrize("first_tap", [10, 160])
def test_a_program_whose_click_is_ignored_can_tell_and_tries_again(page, first_tap):
    page.goto("/rules/")
    page.evaluate("""() => document.body.appendChild(document.createElement("button"))
        .style.cssText = "position: fixed; inset: 0; width: 340px; height: 40px; z-index: 99" """)
    button = page.locator("body > button")
    button.click(position={"x": first_tap, "y": 20})
    button.evaluate(BECOMES_ANOTHER_CONTROL_AS_THE_POINTER_COMES)
    button.click()
    assert page.evaluate("window.clicks") == 1


LISTENS_FIRST = """window.addEventListener("pointerdown", ({ clientX, clientY }) => {
  window.pressed = document.elementFromPoint(clientX, clientY).tagName;
}, { capture: true })"""
STOPS_TIME_AND_FRAMES = """() => {
  const now = Date.now();
  Date.now = () => now;
  window.requestAnimationFrame = () => 0;
}"""


@pytest.mark.parametrize("pointer", ["mouse", "finger"])
def test_a_program_that_listens_before_the_guard_can_tell_too(page, pointer):
    press = page.mouse.click if pointer == "mouse" else page.touchscreen.tap
    page.add_init_script(LISTENS_FIRST)
    page.goto("/rules/")
    page.evaluate(STOPS_TIME_AND_FRAMES)
    point = middle(page.locator("h1"))
    press(*point)
    page.evaluate("""() => document.body.appendChild(document.createElement("button"))
        .style.cssText = "position: fixed; inset: 0; width: 100%; height: 100%; z-index: 99" """)
    press(*point)
    assert page.evaluate("window.pressed") == "H1"
