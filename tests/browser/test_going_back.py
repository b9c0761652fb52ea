"""Forms that the browser's Back button brings up again."""

from playwright.sync_api import expect

from games.models import Match
from tests.support.browser import press


def test_the_home_pages_button_opens_another_table(page):
    page.goto("/")
    for _ in range(2):
        page.wait_for_load_state()
        page.locator('[data-action="computer"]').click()
        page.wait_for_url("**/play/*/")
        page.go_back()
    assert Match.objects.count() == 2


def test_an_edit_can_be_taken_back(page):
    page.goto("/pad/")
    page.get_by_label("Player 1").fill("North")
    page.get_by_label("Player 2").fill("East")
    press(page, "Start scoring")
    page.wait_for_url("**/pad/*/")
    sheet = page.url
    page.goto(f"{sheet}players/")
    for old, new in (("North", "West"), ("West", "North")):
        page.get_by_label(f"In the place of {old}").fill(new)
        press(page, "Save")
        page.wait_for_url(sheet)
        page.go_back()
        expect(page.get_by_label(f"In the place of {new}")).to_have_value(new)
