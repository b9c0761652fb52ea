"""What a TV and a slow reader see when a round has ended."""

import pytest
from playwright.sync_api import expect

from games.engine.rules import Rules
from tests.browser.table.seat import accept, dealt
from tests.games.live.conftest import EAST, KNOCK, NORTH
from tests.support.browser import off_loop
from tests.support.server import wait_until


@pytest.mark.slow
def test_a_tv_shows_the_last_hands_and_follows_the_rematch(sit, new_page):
    game = dealt(NORTH, EAST, stock="AS", rules=Rules(target=50))
    north = sit(game)
    tv = accept(new_page(), north.link_from_menu("Show on a TV"))
    off_loop(game.move, *KNOCK)
    tv.reload()
    expect(tv.page.locator('#panels [data-card="QS"]')).to_be_visible()
    north.reload()
    north.choose("Final scores")
    north.choose("Rematch")
    expect(tv.page.get_by_role("heading", name="Everyone is seated")).to_be_visible()
    expect(tv.page.locator(".tv-code")).to_have_count(0)


def test_whoever_still_reads_the_result_is_shown_their_clock(sit):
    game = dealt(NORTH, EAST, stock="AS", moves=KNOCK, turn_seconds=30)
    north, east = sit(game), sit(game, 1)
    warning = east.page.locator("#result-turn")
    expect(warning).to_be_hidden()
    north.choose("Next round")
    wait_until(lambda: game.table.next_deal_at, "the deal to be planned")
    game.wait(minutes=1)
    expect(warning).to_be_visible()
    expect(warning.get_by_role("timer")).to_contain_text(":")
