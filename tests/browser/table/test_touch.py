"""Fingers and mice: dragging, scrolling and double taps."""

from playwright.sync_api import expect

from games.engine.rules import Rules
from tests.browser.table.seat import crowded, dealt
from tests.support.finger import Finger, middle
from tests.support.server import wait_until

RUN = "3H 4H 5H 6H 7H 8H"


def on_a_long_run():
    north = "9H 2H JK AS 3S 5S 7D 9D JD QC"
    moves = ["draw"] * 4 + [f"play {RUN}"]
    return dealt(
        north, f"{RUN} 2C 4C 6C QD", stock="KD JC 10S", moves=moves, rules=Rules(must_play=False)
    )


def test_a_finger_hides_neither_the_card_nor_its_landing_place(sit):
    north = sit(on_a_long_run(), reduced_motion="no-preference")
    finger, (x, y) = Finger(north.page), north.spot(north.laid("6H"))
    finger.press(north.spot(north.held("9H"))).slide((x, y))
    landing, meld = north.page.locator(".drag-ring"), north.page.locator(".meld[data-fits]")
    wait_until(lambda: landing.bounding_box() == meld.bounding_box(), "the meld to be ringed")
    ghost = north.page.locator(".drag-ghost").bounding_box()
    assert 0 <= ghost["y"] < ghost["y"] + ghost["height"] <= landing.bounding_box()["y"] < y
    finger.lift()
    north.sees(f"{RUN} 9H")

    left_end = north.at_rest(north.laid("3H")).bounding_box()["x"] + 3
    finger.press(north.spot(north.held("JK"))).slide((left_end, y)).lift()
    north.sees(f"JK=2H {RUN} 9H")

    finger.press(north.spot(north.laid("7H")))
    expect(north.page.locator('.card[aria-pressed="true"]')).to_have_count(3)
    finger.slide(north.spot(north.page.locator(".new-place"))).lift()
    north.sees("JK=2H 3H 4H 5H 6H / 7H 8H 9H")

    x, y = north.spot(north.held("JC"))
    finger.press(north.spot(north.held("2H"))).slide((x - 18, y)).lift()
    expect(north.page.locator(".hand .card").first).to_have_attribute("data-card", "2H")

    finger.press(north.spot(north.held("AS"))).slide((180, 400)).cancel()
    expect(north.page.locator(".drag-ghost")).to_have_count(0)
    expect(north.held("AS")).to_have_attribute("aria-pressed", "false")


def test_a_card_dropped_on_the_menu_or_outside_the_window_returns(sit):
    north = sit(on_a_long_run(), device="desktop")
    mouse, hand = north.page.mouse, north.hand

    def drag(card, to):
        mouse.move(*north.spot(card))
        mouse.down()
        mouse.move(*to, steps=3)
        expect(north.page.locator(".drag-ghost")).to_have_count(1)
        mouse.up()
        expect(north.page.locator(".drag-ghost")).to_have_count(0)

    drag(north.held("9H"), middle(north.page.locator('[data-open="menu"]')))
    drag(north.held("9H"), (-40, 300))
    drag(north.laid("8H"), middle(north.page.locator(".hand")))
    expect(north.prompt).to_contain_text("never goes into a hand")
    expect(north.page.locator("#menu")).to_be_hidden()
    assert (north.table, north.hand) == (RUN, hand)
    drag(north.held("9H"), north.spot(north.laid("8H")))
    north.sees(f"{RUN} 9H")


def test_a_swipe_scrolls_the_melds_and_a_drag_scrolls_them_at_the_edge(new_page):
    south = crowded(new_page(viewport={"width": 360, "height": 520}))
    finger, table = Finger(south.page), south.page.locator(".board-table")
    before, box = south.table, table.bounding_box()

    def scrolled():
        return table.evaluate("(table) => table.scrollTop")

    finger.press(south.spot(south.held("JK"))).slide((180, box["y"] + box["height"] - 5))
    wait_until(lambda: scrolled() > 100, "the table to scroll down")
    finger.slide((180, box["y"] + 5))
    wait_until(lambda: scrolled() == 0, "the table to scroll up")
    finger.cancel()

    # The page's timers stand still, so that a slow machine cannot turn the swipe into a hold.
    x, y = south.spot(south.page.locator(".meld").nth(6).locator(".card").first)
    south.stop_time()
    finger.press((x, y)).slide((x, y - 90)).lift()
    wait_until(scrolled, "the swipe to scroll")
    assert south.table == before
    expect(south.page.locator('.card[aria-pressed="true"]')).to_have_count(0)
    assert south.page.evaluate("scrollY") == 0


def test_a_double_tap_on_draw_takes_one_card(sit):
    game = on_a_long_run()
    north = sit(game)
    finger, draw = Finger(north.page), north.spot(north.button("draw"))
    position = game.table.position
    north.stop_time()
    finger.tap(draw)
    # The answer is in before the second tap, as on a fast connection.
    expect(north.button("draw")).to_contain_text("Draw 2 of 3")
    north.page.clock.run_for(250)
    finger.tap(draw)
    north.page.clock.resume()
    expect(north.button("draw")).to_be_enabled()
    north.lay("9H", on="8H")
    north.tap("play")
    expect(north.page.locator(".turn")).to_contain_text("East’s turn")
    assert game.table.position == position + 2
