"""Whole games: a match between two windows, and a round with nothing but a keyboard."""

import json
from pathlib import Path

from playwright.sync_api import expect

from games.live.models import Table
from games.live.scene import read_scene
from tests.browser.table.seat import Seat, accept, dealt
from tests.support.browser import assert_accessible
from tests.support.server import wait_until


def play_to_the_end(seats):
    """Each makes plain plays, through their own page, until the match is over."""
    while (scene := read_scene(Table.objects.get())).playing:
        position = scene.table.position
        if scene.state:
            seat = seats[scene.state.turn]
            seat.reaches(position)
            seat.make_plain_move(scene.view(scene.state.turn))
        else:
            for seat in seats:
                seat.choose("Next round")
        wait_until(lambda seen=position: Table.objects.get().position > seen, "the next position")


def test_two_people_play_a_whole_match(new_page):
    page = new_page(reduced_motion="reduce")
    page.goto("/play/")
    page.get_by_label("Your name").fill("North")
    page.locator('[value="custom"]').check()
    page.locator('[name$="target"]').fill("25")
    page.locator('[name$="hand_size"]').fill("7")
    page.get_by_role("button", name="Open the table").click()
    north = Seat(page)
    link = page.locator("#invitation [data-share-url]").input_value()
    south = accept(new_page("desktop", scheme="dark", reduced_motion="reduce"), link, "South")
    expect(page.locator("#lobby")).to_contain_text("South")
    assert_accessible(page)
    north.choose("Start the match")
    expect(south.page.locator(".hand .card")).to_have_count(7)

    play_to_the_end([north, south])

    match = Table.objects.get().match
    for seat in (north, south):
        expect(seat.page.locator("#result .hands-up > li")).to_have_count(2)
        seat.choose("Final scores")
        totals = [str(int(one.total)) for one in match.seats.order_by("place", "number")]
        expect(seat.page.locator(".places .figure")).to_have_text(totals)
    assert_accessible(south.page)
    north.choose("The last round")
    expect(page.locator("#result .sum")).to_be_visible()
    north.choose("Close")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the record").click()
    assert json.loads(Path(download.value.path()).read_bytes())["players"] == ["North", "South"]

    north.choose("Rematch")
    south.choose("Join the rematch")
    expect(south.page.locator("#lobby")).to_contain_text("North")
    assert south.page.url == page.url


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
    tab_to(east, ".hand .card")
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

    expect(north.page.locator("#result")).to_contain_text("North knocked")
    for seat in (north, east):
        expect(seat.page.locator("#dismiss")).to_be_focused()
        press(seat, "Enter")
    expect(north.page.locator(".last-turn")).to_have_text("Round 2")
