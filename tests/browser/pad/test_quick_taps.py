"""Quick fingers on the pad, with the page's clock held still."""

from playwright.sync_api import expect

from tests.support.finger import middle

from .helpers import hands, open_sheet, pad_with


def test_the_same_key_twice_and_its_neighbours_all_count(new_page):
    page = open_sheet(new_page, pad_with())
    page.get_by_label("Cards", exact=True).tap()
    page.locator("[data-key='K']").tap()
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    for key in "77877":
        page.touchscreen.tap(*middle(page.locator(f"[data-key='{key}']")))
        page.clock.run_for(100)
    expect(hands(page).first).to_have_value("K 7 7 8 7 7")
