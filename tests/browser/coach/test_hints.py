from playwright.sync_api import expect

from tests.games.coach.rounds import DEAL, MOVES, RULES
from tests.support.browser import off_loop, wait_online
from tests.support.tables import Game

from .helpers import expect_solved, press


def test_a_hint_unfolds_on_the_board_and_the_others_see_that_it_was_taken(new_page):
    game = off_loop(lambda: Game(rules=RULES, hints=True).start(DEAL).move(*MOVES[:5]))
    north, east = (new_page(user=user) for user in game.users)
    for page in (north, east):
        page.goto(game.path)
        wait_online(page)
    marked = north.locator('.hand [data-mark="pointed"]')

    north.locator("#hint").click()
    north.locator("#confirm [value=yes]").click()
    expect(north.locator(".board-prompt")).to_contain_text("it takes you out! A strong player")
    expect(marked).to_have_count(0)
    expect(east.locator("#notes")).to_contain_text("hint")

    north.reload()
    wait_online(north)
    north.locator("#hint").click()
    expect(north.locator("#hint")).to_have_text("More")
    north.locator("#hint").click()
    expect(marked).to_have_count(3)
    north.locator("#hint").click()
    expect(north.locator(".hand .card")).to_have_count(0)
    north.locator("#hint").click()
    expect(north.locator(".board-prompt")).to_contain_text("A strong player")
    assert game.scene.state

    press(north, "play")
    expect(east.get_by_text("North went out").first).to_be_visible()
    assert game.scene.sitters[0].hints_used == 1


def test_a_puzzle_is_solved_with_its_hints_and_leads_to_another(new_page):
    page = new_page("desktop", scheme="dark")
    page.goto("/learn/puzzles/medium/")
    page.locator("#hint").click()
    expect(page.locator(".board-prompt")).to_contain_text("It can be done by moving")
    page.locator("#hint").click()
    expect(page.locator('.board-table [data-mark="pointed"]').first).to_be_visible()
    page.locator("#hint").click()
    press(page, "play")
    expect_solved(page)
    page.get_by_role("link", name="Another puzzle").click()
    expect(page.locator("h1")).to_have_text("Puzzle 2")
