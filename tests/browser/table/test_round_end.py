"""What players, a TV and a slow reader see when a round has ended."""

import pytest
from playwright.sync_api import expect

from games.engine.rules import Rules
from tests.browser.table.seat import ROWS, accept, dealt
from tests.games.live.conftest import EAST, KNOCK, NORTH
from tests.support.browser import off_loop
from tests.support.server import wait_until

# Notes each card that flies, and each table that is drawn with whether the result covers it.
WATCH = """() => {
  window.flown = [];
  window.tables = [];
  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    flown.push(...added.filter((one) => one.matches?.(".flying")).map((one) => one.dataset.card));
    const melds = [...document.querySelectorAll(".board-table .meld")];
    const table = (ROWS)(melds) + (result.open ? " covered" : "");
    if (table !== tables.at(-1)) tables.push(table);
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["open"] });
}""".replace("ROWS", ROWS)


def test_the_last_play_unfolds_meld_by_meld_before_the_result_covers_it(sit):
    moves = ["draw", "play 5H 6H 7H 8H"]
    hands = "5H 6H 7H 8H KS", "8C 8D 2S 3S 4S"
    game = dealt(*hands, stock="QD 5S", moves=moves, rules=Rules(hand_size=5, rounds=1))
    north, east = (sit(game, seat, reduced_motion="no-preference") for seat in (0, 1))
    for seat in (north, east):
        seat.page.evaluate(WATCH)
    east.draw()
    expect(north.page.locator("#fan-1 > i")).to_have_count(6)
    assert east.page.evaluate("flown") == ["5S"]
    east.tap(east.laid("8H"))
    east.pick("8C 8D 2S 3S 4S 5S")
    east.tap("play")

    expect(east.page.locator("#result[open] [data-won]")).to_contain_text("You went out: +45")
    expect(north.page.locator("#result[open]")).to_contain_text("You were left with 20 points")
    last = "5H 6H 7H / 8C 8D 8H / 2S 3S 4S 5S"
    assert north.page.evaluate("tables") == [
        *("5H 6H 7H 8H", "5H 6H 7H / 8C 8D 8H"),
        *(last, f"{last} covered"),
    ]
    assert north.page.evaluate("flown") == ["8C", "8D", "2S", "3S", "4S", "5S"]
    expect(north.page.locator("#fan-1 > i")).to_have_count(0)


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
    expect(east.page.locator("#result")).to_be_visible()
    expect(warning).to_be_hidden()
    north.choose("Next round")
    wait_until(lambda: game.table.next_deal_at, "the deal to be planned")
    game.wait(minutes=1)
    expect(warning).to_be_visible()
    expect(warning.get_by_role("timer")).to_contain_text(":")
