import re

from playwright.sync_api import expect

from tests.games.coach.rounds import finished_game
from tests.support.browser import off_loop

from .helpers import assert_fits, expect_solved, new_meld, press, tap


def test_a_replay_steps_by_buttons_keys_and_link(new_page):
    game = off_loop(finished_game)
    page = new_page("desktop", user=game.host)
    page.goto(f"/matches/{game.slug}/")
    page.get_by_role("link", name="Watch round 1").click()
    caption, table = page.locator("#caption"), page.locator(".board-table .card")
    expect(page.locator(".replay-hands .card")).to_have_count(10)

    page.get_by_role("button", name="Next move").click()
    expect(caption).to_contain_text("draws: 8 of spades")
    page.keyboard.press("ArrowRight")
    expect(table).to_have_count(4)
    page.keyboard.press("End")
    expect(caption).to_contain_text("scores 35")
    page.keyboard.press("ArrowLeft")
    expect(table).to_have_count(7)

    expect(page).to_have_url(re.compile(r"\?move=8$"))
    page.reload()
    expect(caption).to_contain_text("king of spades")
    page.get_by_role("button", name="Run by itself").click()
    expect(caption).to_contain_text("scores 35")
    expect(page.locator("#run")).to_have_attribute("aria-pressed", "false")


def test_a_missed_chance_is_tried_again_from_the_review(new_page):
    game = off_loop(finished_game)
    page = new_page(user=game.host)
    page.goto(f"/matches/{game.slug}/")
    page.get_by_role("link", name="Review round 1").click()
    assert_fits(page)
    page.locator("#move-5").get_by_role("link", name="Try it yourself").click()

    new_meld(page, "8H", "8C", "8S")
    tap(page, "4H", "5H")
    press(page, "play")
    expect_solved(page)
    page.locator("#task").get_by_role("link", name="Back to the review").click()
    expect(page).to_have_url(re.compile(r"seat=0#move-5$"))
