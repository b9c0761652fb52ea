from playwright.sync_api import expect

from games.accounts.guests import create_guest
from tests.support.browser import assert_accessible
from tests.support.leagues import march

SHARE_SHEET = "() => { navigator.share = ({ text }) => (document.body.dataset.shared = text) }"


def test_a_result_is_shared_by_the_page_or_by_the_device(new_page):
    north = create_guest("North")
    for day in (2, 3):
        north.daily_results.create(day=march(day), hints=1)
    page = new_page(user=north, timezone_id="Asia/Kathmandu")
    page.goto("/learn/puzzles/day/2025-03-03/")
    assert "utc_offset=345" in page.evaluate("() => document.cookie")

    page.locator("#share-result").click()
    expect(page.locator("#result-sheet")).to_be_visible()
    assert_accessible(page)
    text = page.locator("#result-text").input_value()
    assert "Solved with 1 hint\n🔥 2 days in a row" in text
    page.keyboard.press("Escape")
    page.evaluate(SHARE_SHEET)
    page.locator("#share-result").click()
    expect(page.locator("body")).to_have_attribute("data-shared", text)
