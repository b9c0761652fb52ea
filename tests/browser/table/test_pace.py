"""Fewer taps: Play lays what has one place, the first draw takes itself, and computers hurry."""

from playwright.sync_api import expect

from games.engine.notation import format_table
from games.engine.rules import Rules
from tests.browser.table.seat import dealt
from tests.browser.table.test_drafting import two_melds
from tests.support.browser import off_loop
from tests.support.server import wait_until

HANDS = "5H 6H 7H 2D 4D 6D 8D 10D QD KC", "AS 2S 3S 9C 9D 9S 2C 4C 6C 8H"


def test_play_lays_the_held_cards_only_where_their_place_is_certain(sit):
    game = two_melds(north="8H 4H AS 2S 3S 7D 9D JD 2H QC", rules=Rules(must_play=False))
    north = sit(game)
    for action in ("play", "knock", "undo"):
        expect(north.button(action)).to_have_count(0)
    expect(north.page.locator(".board-value")).to_contain_text("89 points left")

    north.pick("8H")
    north.button("play").tap(force=True)
    expect(north.prompt).to_have_text("Tap a card and then its place, or drag it there.")

    # Holding a card lays nothing, so it can still go into a bigger rearrangement.
    north.pick("4H")
    expect(north.button("play")).to_contain_text("4♥")
    assert north.table == "5H 6H 7H / 8C 8D 8S"
    north.pick("AS 2S 3S")
    expect(north.button("play")).to_have_text("Play 4 cards")
    north.tap("play")
    expect(north.page.locator(".turn")).to_contain_text("East’s turn")
    assert format_table(game.scene.state.table) == "4H 5H 6H 7H / 8C 8D 8S / AS 2S 3S"


def test_a_solo_game_is_uncluttered_and_can_be_hurried(sit):
    game = dealt(*HANDS, stock="JH", people=1, bots=["beginner"])
    north = sit(game)
    page = north.page
    expect(page.locator(".hand")).to_be_focused()
    expect(page.locator("#fan-1 > i")).to_have_count(10)
    expect(page.locator('[data-seat="1"] .face')).to_be_visible()
    expect(page.get_by_role("button", name="Chat")).to_have_count(0)

    north.choose("Do it for me")
    expect(north.held("JH")).to_be_visible()
    expect(page.locator(".board :focus")).to_have_count(1)
    north.choose("Menu")
    expect(page.locator("#menu")).not_to_contain_text("Pause")
    expect(page.locator("#menu")).not_to_contain_text("spectators")
    north.choose("Options")
    expect(page.get_by_label("first draw")).to_be_checked()
    page.get_by_label("Quick computer players").check()
    wait_until(lambda: game.table.quick_bots, "the pace to be stored")
    north.choose("Close")

    plain = north.held("KC").evaluate("card => getComputedStyle(card).backgroundColor")
    expect(north.held("JH")).not_to_have_css("background-color", plain)
    north.pick("5H 6H 7H")
    # The card just drawn must not look like one of those held.
    expect(north.held("JH")).to_have_css("background-color", plain)
    north.tap("play")
    expect(page.locator(".last-turn")).to_contain_text("Beginner played")
    expect(north.button("draw")).to_contain_text("Draw 2 of 3")
    expect(page.locator("#first-draw")).to_be_hidden()


def test_no_draw_is_taken_for_someone_whose_time_has_run_out(sit):
    game = dealt(*HANDS, stock="JH QS KS", turn_seconds=300)
    north = sit(game)
    game.wait(seconds=301)
    expect(north.page.locator("#notices")).to_contain_text("Your time ran out")
    north.choose("Do it for me")
    off_loop(game.move, "draw", "play 5H 6H 7H / 9C 9D 9S")
    north.reload()
    north.stop_time()
    north.page.clock.run_for(2000)
    north.page.clock.resume()
    assert game.scene.state.drawn == 0
    north.choose("I’m back")
    expect(north.button("draw")).to_contain_text("Draw 2 of 3")
