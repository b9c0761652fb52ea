"""From the Play page to a game with a stranger."""

from playwright.sync_api import expect

from games.accounts.guests import create_guest
from games.live.finding import search
from games.live.models import Table
from tests.support.browser import off_loop, press, wait_online
from tests.support.server import wait_until
from tests.support.tables import Game


def test_a_search_shows_on_the_list_and_goes_on_after_an_opponent_who_never_moves(new_page):
    pages = {user.pk: new_page(user=user) for user in map(create_guest, ("North", "East"))}
    north, east = pages.values()
    east.goto("/play/")
    wait_online(east)
    north.goto("/play/")
    press(north, "Find an opponent")
    expect(north.locator("#play-computer")).to_have_text("Play the Rabbit")
    wait_online(north)
    expect(east.locator("#offers")).to_contain_text("North")
    east.locator("#offers button").click()
    for page in pages.values():
        expect(page.locator(".hand .card")).to_have_count(10)
        wait_online(page)

    game = Game.at(Table.objects.get().match)
    wait_until(lambda: len(game.scene.present) == 2)
    absent = pages.pop(game.scene.in_turn.holder_id)
    (staying,) = pages.values()
    game.wait(seconds=61)
    expect(absent.locator("main")).to_contain_text("before your first move")
    expect(staying.locator("#no-show")).to_be_visible()

    wait_until(lambda: game.table.host_left_at is None, "the one who stays to be offered again")
    off_loop(search.find, create_guest("South"), 1)
    expect(staying.locator("#strip")).to_contain_text("South")
    expect(staying.locator(".hand .card").first).to_be_visible()
    expect(staying.locator(".hand .card")).to_have_count(10)
