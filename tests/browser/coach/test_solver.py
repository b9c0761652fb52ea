import re

from playwright.sync_api import expect

from tests.support.browser import press

from .helpers import assert_fits


def key_in(page, *cards):
    for card in cards:
        if card != "JK":
            page.locator(f'[data-suit="{card[-1]}"]').click()
        page.locator(f'.keypad [data-card="{card}"]').click()


def test_a_position_is_tapped_in_on_a_phone(page):
    page.goto("/learn/solver/")
    expect(page.get_by_role("button", name="Solve", exact=True)).to_be_in_viewport(ratio=1)
    key_in(page, "JC", "JK", "QC")
    expect(page).to_have_url(re.compile(r"table=JC\+JK%3DQC&"))
    page.reload()
    key_in(page, "KC")
    page.get_by_role("button", name="Next meld").click()
    key_in(page, "2H", "3H", "9H")
    page.get_by_role("button", name="Now the hand").click()
    expect(page.get_by_text("Not a meld")).to_be_visible()
    page.get_by_role("button", name="Remove 9 of hearts").click()
    key_in(page, "4H")
    page.get_by_role("button", name="Now the hand").click()
    key_in(page, "QC", "5D", "5S", "KD")
    expect(page.locator("#id_table")).to_have_value("JC JK=QC KC / 2H 3H 4H")

    press(page, "Solve")
    expect(page.locator("#answer h2")).to_have_text("The best play leaves a hand worth 10")
    assert_fits(page)


def test_a_typing_mistake_is_named_and_can_be_tapped_away(new_page):
    page = new_page(scheme="dark")
    page.goto("/learn/solver/")
    page.get_by_text("Type the cards instead").click()
    page.get_by_label("Cards in the hand").fill("tc t♦ ۱۰h 1x")
    expect(page.locator(".picker-hand .card")).to_have_count(3)
    page.get_by_role("button", name="Find the best play").click()
    expect(page.locator(".notice.error")).to_contain_text("“1x” is not a card")

    page.get_by_role("button", name="Remove 1x").click()
    page.get_by_role("button", name="Find the best play").click()
    expect(page.locator("#answer h2")).to_have_text("This hand can go out")
