from playwright.sync_api import expect

from tests.browser.table.seat import Seat
from tests.support.browser import off_loop
from tests.support.tables import Game


def test_a_host_picks_a_picture_and_fills_the_free_seats_from_the_gallery(new_page):
    game = off_loop(Game, people=1, size=3)
    page = new_page(user=game.host)
    north = Seat(page, game.path)
    north.tap(page.locator("#picture summary"))
    for name in ("Moon", "Kite"):
        north.choose(name)
        expect(page.get_by_role("button", name=name)).to_have_attribute("aria-pressed", "true")
    seats = page.locator("#lobby .people")
    for name in ("Swan", "Dragon"):
        north.choose("Add a computer player")
        north.choose(name)
        expect(seats).to_contain_text(name)
    expect(page.locator("dialog[open], #add-bot")).to_have_count(0)
    assert [sitter.face for sitter in game.scene.sitters] == ["kite", "swan", "dragon"]
