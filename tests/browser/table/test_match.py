"""Whole games: a match between two windows, and a round with nothing but a keyboard."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.live import rounds, tables
from games.live.models import Table
from games.live.writes import changing
from tests.browser.table.seat import Seat, accept, dealt
from tests.support.browser import off_loop
from tests.support.tables import stacked

NORTH = "AH 2H 3H 4H 5C 5D 5S 9C 10C JC"
# Shuffled, a match takes from 20 to 400 moves. These two deals make it a short one.
FIRST_DEAL = stacked(NORTH, "KC KD KS QD JH 10S 8D 7S 6C QH", stock="AD 2S 5H")
SECOND_DEAL = replace(
    stacked(NORTH, "KC KD QD QH JH JS 10S 10D 8C 8D", stock="6S 4D 2C 5H"), dealer=0
)


def deal_again(table):
    with changing(table.pk) as scene:
        rounds.deal_round(scene.table, SECOND_DEAL)


@pytest.mark.slow
def test_two_people_play_a_whole_match(new_page):
    page = new_page()
    page.goto("/play/")
    page.get_by_text("Open a table for friends").click()
    page.get_by_label("Your name").fill("North")
    page.get_by_role("button", name="Open the table").click()
    north = Seat(page)
    link = page.locator("#invitation [data-share-url]").input_value()
    south = accept(new_page("desktop", scheme="dark"), link, "South")
    expect(page.locator("#lobby")).to_contain_text("South")
    table = Table.objects.get()
    off_loop(tables.start, table.pk, table.host, FIRST_DEAL)
    for seat in (north, south):
        seat.reload()

    north.draw()
    north.lay("AH 2H 3H 4H")
    north.tap("play")
    south.draw()
    south.lay("KC KD KS")
    south.tap("play")
    north.draw()
    north.lay("5H", on="4H")
    north.lay("5C 5D 5S")
    north.lay("9C 10C JC")
    north.tap("knock", page.locator('.knock-question [value="knock"]'))
    for seat in (north, south):
        expect(seat.page.locator("#result[open] .sum")).to_contain_text("63 − 1 = 62")
        expect(seat.page.locator("#result .hands-up .card")).to_have_count(9)

    off_loop(deal_again, table)
    north.choose("Next round")
    expect(south.page.locator(".last-turn")).to_have_text("Round 2")
    south.choose("Next round")
    for _ in range(3):
        south.draw()
    north.draw()
    for meld in ("AH 2H 3H 4H", "5C 5D 5H 5S", "9C 10C JC"):
        north.lay(meld)
    north.tap("play")

    for seat, who, verdict in (
        (north, "You", "You win!"),
        (south, "North", "North wins the match"),
    ):
        expect(seat.page.locator("#result[open]")).to_contain_text(f"{who} went out")
        seat.choose("Final scores")
        expect(seat.page.locator(".verdict")).to_contain_text(verdict)
        expect(seat.page.locator(".places .figure")).to_have_text(["345", "0"])
    north.choose("The last round")
    expect(page.locator("#result .sum")).to_be_visible()
    north.choose("Close")
    rounds = page.context.new_page()
    rounds.goto(page.get_by_role("link", name="Every round").get_attribute("href"))
    with rounds.expect_download() as download:
        rounds.get_by_role("link", name="Save the match as a file").click()
    assert json.loads(Path(download.value.path()).read_bytes())["players"] == ["North", "South"]
    rounds.close()

    north.choose("Rematch")
    south.choose("Join the rematch")
    expect(south.page.locator("#lobby")).to_contain_text("North")
    north.choose("Start the match")
    expect(south.page.locator(".hand .card")).to_have_count(10)


@pytest.mark.slow
def test_a_round_by_keyboard_alone(sit):
    hands = "2C 3C 4C 5C 9D 9H JK 6H 7H 8H", "AS 2S 3S KC KD KS 9C 10D JH QS"
    game = dealt(*hands, stock="AD 4H 6C")
    north, east = sit(game, device="desktop"), sit(game, 1, "desktop")

    def press(seat, keys):
        for key in keys.split():
            seat.page.keyboard.press(key)

    def tab_to(seat, selector):
        for _ in range(20):
            press(seat, "Tab")
            if seat.page.locator(f"{selector}:focus").count():
                return
        raise AssertionError(f"Tab never reaches {selector}")

    def pick(seat, cards):
        for card in cards.split():
            steps = seat.hand.split().index(card)
            press(seat, f"h Home {'ArrowRight ' * steps} Enter")

    tab_to(north, '[data-action="draw"]')
    press(north, "Enter")
    expect(north.page.locator(".board-news")).to_contain_text("You drew ace of diamonds.")
    pick(north, "2C 3C 4C 5C")
    press(north, "n")
    pick(north, "9D 9H JK")
    press(north, "n")
    expect(north.page.locator(".joker-choices button").first).to_be_focused()
    press(north, "Enter")
    north.sees("2C 3C 4C 5C / JK=9C 9D 9H")
    press(north, "p")

    east.sees("2C 3C 4C 5C / JK=9C 9D 9H")
    press(east, "d")
    expect(east.held("4H")).to_be_visible()
    pick(east, "9C")
    press(east, "f Enter")
    east.sees("2C 3C 4C 5C / 9C 9D 9H")
    press(east, "f Enter")
    east.sees("2C 3C 4C 5C JK=6C / 9C 9D 9H")
    press(east, "Control+z Control+Shift+z p")

    north.sees("2C 3C 4C 5C JK=6C / 9C 9D 9H")
    expect(north.page.locator(".board .card:focus")).to_have_count(1)
    expect(north.button("draw")).to_be_enabled()
    press(north, "d")
    expect(north.held("6C")).to_be_visible()
    press(north, "h ArrowDown ArrowRight ArrowRight ArrowRight Shift+Enter")
    pick(north, "6C")
    expect(north.page.locator('.card[aria-pressed="true"]')).to_have_count(3)
    press(north, "Escape")
    pick(north, "6H 7H 8H")
    press(north, "n k")
    expect(north.prompt).to_contain_text("Your hand is worth 7")
    pick(north, "6C")
    press(north, "f Enter f Enter")
    north.sees("2C 3C 4C 5C 6C JK=7C / 9C 9D 9H / 6H 7H 8H")
    press(north, "k Enter")

    expect(north.page.locator("#result")).to_contain_text("You knocked")
    for seat in (north, east):
        expect(seat.page.locator("#dismiss")).to_be_focused()
        press(seat, "Enter")
    expect(north.page.locator(".last-turn")).to_have_text("Round 2")
