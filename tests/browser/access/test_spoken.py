"""What someone hears, and where their focus is, with a screen reader and a keyboard.

A whole round at the table by keyboard is in tests/browser/table/test_match.py.
"""

import re

from playwright.sync_api import expect

from games.engine.rules import Rules
from tests.browser.pad.helpers import expect_totals, hands
from tests.browser.table.seat import Seat
from tests.support.browser import off_loop, wait_online
from tests.support.leagues import Club, march
from tests.support.tables import Game, stacked

HANDS = "5H 6H 7H 8H 8C", "KC KD KH AS AD"


def keys(page, sequence):
    for key in sequence.split():
        page.keyboard.press(key)


def tab_to(page, target):
    for _ in range(40):
        keys(page, "Tab")
        if target.and_(page.locator(":focus")).count():
            return
    raise AssertionError(f"Tab never reaches {target}")


def lay(page, cards):
    """As a new meld."""
    for card in cards.split():
        steps = Seat(page).hand.split().index(card)
        keys(page, f"h Home {'ArrowRight ' * steps} Enter")
    keys(page, "n")


def hears(page, words):
    exactly = re.compile(re.escape(words)) if isinstance(words, str) else words
    expect(page.get_by_role("status").filter(has_text=exactly)).to_have_count(1)


def seated(new_page, game):
    return [Seat(new_page("desktop", user=user), game.path).page for user in game.users]


def test_a_turn_an_opponents_play_and_the_result_are_spoken(new_page):
    rules = Rules(hand_size=5, target=25)
    game = off_loop(lambda: Game(rules=rules).start(stacked(*HANDS, stock="8S KS 8D")))
    north, east = seated(new_page, game)
    for page in (north, east):
        tab_to(page, page.locator(".hand .card"))
    keys(north, "d")
    hears(north, "You drew 8 of spades.")
    keys(north, "Home Enter f")
    hears(north, "No meld is lit up")
    keys(north, "n")
    hears(north, re.compile("Not yet a meld: 8 of clubs. 8 of clubs needs more"))
    keys(north, "u")
    lay(north, "5H 6H 7H")
    keys(north, "p")

    hears(east, "Played: 5 of hearts, 6 of hearts, 7 of hearts. Your turn. Draw a card.")
    expect(east.locator('[aria-live][aria-atomic="true"]')).to_contain_text("North played")
    expect(east.locator(".hand .card:focus")).to_have_count(1)
    expect(east.get_by_role("toolbar", name="Melds on the table")).to_match_aria_snapshot("""
        - toolbar:
          - group "Run from 5 of hearts to 7 of hearts":
            - button "5 of hearts, just played"
    """)

    # North's turn comes while a dialog is open, and is told once it has closed.
    tab_to(north, north.get_by_role("button", name="Chat"))
    keys(north, "Enter")
    keys(east, "d")
    hears(east, "You drew king of spades.")
    lay(east, "KC KD KH")
    keys(east, "p")
    expect(north.locator(".turn")).to_contain_text("Your turn")
    expect(north.locator(".board-news")).not_to_contain_text("king")
    keys(north, "Escape")
    hears(north, "Played: king of clubs, king of diamonds, king of hearts. Your turn.")

    tab_to(north, north.locator(".hand .card"))
    keys(north, "d")
    hears(north, "You drew 8 of diamonds.")
    lay(north, "8C 8D 8H 8S")
    keys(north, "p")
    for page, end, verdict in [
        (north, "You went out: +37", "You win!"),
        (east, "North went out", "North wins the match"),
    ]:
        result = page.get_by_role("dialog", name=end)
        expect(result).to_have_accessible_description("North scores 37. Points: North 37. East 0.")
        keys(page, "Enter")
        expect(page.get_by_role("heading", name=verdict)).to_be_focused()


def test_the_deal_takes_the_focus_from_the_lobby_to_the_first_key(new_page):
    north, east = seated(new_page, off_loop(Game))
    tab_to(north, north.get_by_role("button", name="Start the match"))
    keys(north, "Enter")
    for page in (north, east):
        expect(page.locator(".hand .card")).to_have_count(10)
    is_north_first = north.locator(".board[data-my-turn]").count()
    first, second = (north, east) if is_north_first else (east, north)
    expect(first.locator('[data-action="draw"]')).to_be_focused()
    expect(second.locator(".hand")).to_be_focused()
    hears(first, "Your turn.")


def test_a_score_is_kept_by_keyboard_alone(new_page):
    page = new_page("desktop")
    page.goto("/pad/")
    expect(page.get_by_label("Player 1")).to_be_focused()
    page.keyboard.type("North\nEast")
    tab_to(page, page.get_by_role("button", name="Start scoring"))
    keys(page, "Enter")
    wait_online(page)

    expect(page.get_by_role("textbox", name="North")).to_be_focused()
    page.keyboard.type("0\nk 7")
    expect(page.locator("#preview[aria-live]")).to_have_text("North goes out: 17 + 25 = 42")
    keys(page, "Enter")
    hears(page, "North 42. East 0.")
    expect(hands(page).first).to_be_focused()

    tab_to(page, page.get_by_role("button", name="Correct round 1"))
    keys(page, "Enter")
    tab_to(page, page.get_by_role("textbox", name="East"))
    page.keyboard.type("x\n")
    expect(hands(page).last).to_be_focused()
    expect(hands(page).last).to_have_accessible_description(re.compile("East: .*x"))
    keys(page, "Backspace 9 Enter")
    expect_totals(page, 34, 0)

    page.keyboard.type("0\n99\n")
    hears(page, "North wins the match")
    keys(page, "Tab")
    expect(page.get_by_role("button", name="Rematch")).to_be_focused()


def test_a_new_leader_is_announced_and_the_focus_follows_its_row(new_page):
    club = off_loop(Club)
    off_loop(club.result, march(1), North=30, East=20)
    page = new_page("desktop", user=club.organiser)
    page.goto(club.url("standings", season="all"))
    wait_online(page)
    east = page.get_by_role("rowheader").get_by_role("link", name="East")
    tab_to(page, east)
    for day in (2, 3):
        off_loop(club.result, march(day), North=20, East=30 + day)
    hears(page, "Place 1: East. Place 2: North.")
    expect(east).to_be_focused()
