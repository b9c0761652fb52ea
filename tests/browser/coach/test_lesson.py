import re

import pytest
from playwright.sync_api import expect

from .helpers import expect_solved, new_meld, press, tap


def draw(page, card):
    press(page, "draw")
    expect(page.locator(f'.hand [data-card="{card}"]')).to_be_visible()
    expect(page.locator(".board:focus-within")).to_have_count(1)


def finish_step(page, action):
    press(page, action)
    expect_solved(page)
    page.get_by_role("link", name="Next step").click()
    page.wait_for_load_state()


@pytest.mark.slow
def test_a_newcomer_follows_the_words_of_the_lesson_into_a_game(page):
    page.goto("/learn/")
    page.get_by_role("link", name="Start the lesson").click()
    draw(page, "2C")
    finish_step(page, "draw")

    new_meld(page, "5H", "6H", "7H")
    finish_step(page, "play")

    draw(page, "8H")
    tap(page, "8H", "6H")
    press(page, "play")
    expect(page.locator(".board-prompt")).to_contain_text("you should also lay")
    tap(page, "KC", "KD")
    finish_step(page, "play")

    draw(page, "8S")
    new_meld(page, "8H", "8C", "8S")
    finish_step(page, "play")

    draw(page, "JD")
    tap(page, "JD", "JK=JD")
    new_meld(page, "QH", "QS")
    page.locator(".joker-choices button").first.click()
    finish_step(page, "play")

    draw(page, "5S")
    new_meld(page, "3S", "4S", "5S")
    press(page, "knock")
    page.locator('.knock-question [value="knock"]').click()
    page.get_by_role("link", name="Next step").click()

    page.get_by_role("button", name="34").click()
    page.get_by_role("button", name="Play the Rabbit").click()
    expect(page).to_have_url(re.compile(r"/play/\w{12}/$"))
    expect(page.locator("#hint")).to_be_visible()


def test_a_step_can_be_taken_again_after_it_was_done(page):
    for _ in range(2):
        page.goto("/learn/lesson/4/")
        draw(page, "8S")
        new_meld(page, "8H", "8C", "8S")
        press(page, "play")
        expect_solved(page)


def test_a_phone_held_sideways_shows_the_whole_lesson_with_its_help_and_options(new_page):
    page = new_page(viewport={"width": 640, "height": 320})
    page.goto("/learn/lesson/")
    for part in (".task-text", '.board-actions [data-action="draw"]', ".hand .card"):
        expect(page.locator(part).first).to_be_in_viewport(ratio=1)

    page.get_by_role("button", name="Options").click()
    page.get_by_label("Four-colour suits").check()
    expect(page.locator("html")).to_have_attribute("data-four-colour", "")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="How to move cards").click()
    expect(page.locator("#help")).to_be_visible()
