"""A whole match at the kitchen table, by touch."""

import re

import pytest
from playwright.sync_api import expect

from games.models import Match
from scorepad.pad.seating import reseat
from tests.support.browser import off_loop, press, wait_online

from .helpers import expect_totals, fill, hands, open_sheet, pad_with

# What a 360 × 640 phone leaves of the page while its number keys are up.
ABOVE_THE_KEYBOARD = {"width": 360, "height": 320}

# The hands, the knocker if the proposal is not the one, the preview, and the totals after it.
ROUNDS = [
    ((4, 6, 12, 17), None, "North knocks and wins: 2 + 8 + 13 = 23", (23, 0, 0, 0)),
    ((5, 20, 3, 9), "North", "South undercuts: 2 + 17 + 6 + 10 = 35", (23, 0, 35, 0)),
    (
        (8, 8, 20, 9),
        None,
        "The stock ran out. North and East each win: 12 + 1 = 13",
        (36, 13, 35, 0),
    ),
    ((4, 9, 10, 4), "North", "West undercuts: 0 + 5 + 6 + 10 = 21", (36, 13, 35, 21)),
    ((0, 30, 41, 25), None, "North goes out: 30 + 41 + 25 + 25 = 121", None),
]


def keep_round(page, left, knocker, preview):
    """Returns the number of taps that were not digits."""
    page.evaluate("taps = 0")
    for seat, value in enumerate(left):
        hands(page).nth(seat).tap()
        page.keyboard.type(str(value))
    if knocker:
        page.locator("#endings").get_by_label(knocker).tap()
    else:
        expect(page.locator("#endings")).to_be_hidden()
    expect(page.locator("#preview")).to_have_text(preview)
    for part in ("#hands", "#preview", "#save"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    page.locator("#save").tap()
    return page.evaluate("taps")


@pytest.mark.slow
def test_four_players_keep_a_match_on_a_phone_while_a_second_window_watches(new_page):
    page = new_page()
    page.goto("/pad/")
    for number, name in enumerate(["North", "East", "South", "West"], start=1):
        page.get_by_label(f"Player {number}").fill(name)
    press(page, "Start scoring")
    wait_online(page)
    press(page, "Share")
    link = page.get_by_role("textbox", name="Link to watch").input_value()
    press(page, "Close")

    watcher = new_page("desktop", scheme="dark")
    watcher.goto(link)
    watcher.locator("[data-accept]").click()
    wait_online(watcher)
    expect(watcher.locator("#entry")).to_have_count(0)
    screen = watcher.context.new_page()
    screen.goto(watcher.url + "tv/")

    page.set_viewport_size(ABOVE_THE_KEYBOARD)
    page.evaluate("addEventListener('pointerdown', () => { window.taps += 1; })")
    for left, knocker, preview, totals in ROUNDS:
        assert keep_round(page, left, knocker, preview) == (6 if knocker else 5)
        for window in (page, watcher, screen) if totals else ():
            expect_totals(window, *totals)

    for window in (page, watcher, screen):
        expect(window.get_by_role("heading", name="North wins the match")).to_be_visible()
        assert window.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert screen.evaluate("document.documentElement.scrollHeight <= innerHeight")
    expect(watcher.locator(".places .winner .sum > div")).to_have_text(
        ["Points from rounds157", "Reached 150+100", "3 rounds won, 25 each+75"]
    )
    expect(page.locator("#entry")).to_be_hidden()

    page.emulate_media(media="print")
    expect(page.locator(".score-sheet")).to_be_visible()
    expect(page.locator(".button:visible")).to_have_count(0)
    page.emulate_media(media="screen")

    press(page, "Rematch")
    expect(page.locator(".up-next")).to_contain_text("Round 1 · East deals")
    watcher.get_by_role("link", name="Go to the rematch").click()
    expect_totals(watcher, 0, 0, 0, 0)
    expect_totals(screen, 0, 0, 0, 0)


def test_a_match_of_set_rounds_does_not_list_its_target(new_page):
    page = open_sheet(new_page, pad_with(rounds=3, target=75, knock_limit=10))
    expect(page.locator("#rules-in-use li")).to_have_text([re.compile(r"\b3$"), re.compile("10$")])


def test_recent_names_and_the_same_players_are_one_tap_away(page):
    page.goto("/pad/")
    page.get_by_label("Player 1").fill("North")
    page.keyboard.press("Enter")
    page.keyboard.type("East")
    page.reload()
    expect(page.get_by_label("Player 2")).to_have_value("East")
    press(page, "Enter just the result")
    press(page, "Close")
    press(page, "Enter just the result")
    page.get_by_label("North", exact=True).fill("180")
    press(page, "Save the result")
    expect(page.get_by_text("Enter this total too")).to_be_visible()
    assert not Match.objects.exists()
    page.get_by_label("East", exact=True).fill("۲۱۰")
    press(page, "Save the result")
    expect(page.get_by_role("heading", name="East wins the match")).to_be_visible()

    page.goto("/pad/")
    expect(page.locator("#needs-https")).to_be_visible()
    press(page, "Start scoring")
    expect(page.get_by_text("A match needs at least two names.")).to_be_visible()
    press(page, "East")
    expect(page.get_by_label("Player 1")).to_have_value("East")
    press(page, "North · East")
    page.get_by_text("Rules and date").click()
    page.get_by_label("Quick").check()
    press(page, "Start scoring")
    expect(page.locator(".up-next")).to_have_text("Round 1 · North deals · Playing to 75")


def test_names_that_start_alike_are_told_apart(new_page):
    match = pad_with("9,0,11,14,60", players=5)
    names = ["Grandmother North", "Grandmother South", "Grandfather", "Grandfather Jr", "East"]
    off_loop(reseat, match.created_by, match, list(zip(match.seats.all(), names, strict=True)))
    page = open_sheet(new_page, match)
    legible = """(labels) => labels.map((label) => {
        const shown = [];
        const texts = document.createTreeWalker(label, NodeFilter.SHOW_TEXT);
        for (let text; (text = texts.nextNode()); ) {
            const edge = text.parentElement.getBoundingClientRect().right;
            for (let letter = 0; letter < text.length; letter += 1) {
                const range = new Range();
                range.setStart(text, letter);
                range.setEnd(text, letter + 1);
                if (range.getBoundingClientRect().right <= edge) shown.push(text.data[letter]);
            }
        }
        return [shown.join(""), getComputedStyle(label).borderBottomColor];
    })"""
    for part in ("#running", "#hands", ".score-sheet"):
        labels = page.locator(f"{part} .seat-name")
        expect(labels).to_have_count(5)
        words, colours = zip(*labels.evaluate_all(legible), strict=True)
        assert (len(set(words)), len(set(colours))) == (5, 5), words
    page.emulate_media(media="print")
    expect(page.locator(".leads .figure")).to_have_css("color", "rgb(0, 0, 0)")


def test_five_long_names_fit_a_phone_in_persian(new_page):
    match = pad_with("9,0,11,14,60", players=5)
    names = ["شمال", "W" * 40, "Grandmother South", "غرب بزرگ", "C"]
    off_loop(reseat, match.created_by, match, list(zip(match.seats.all(), names, strict=True)))
    page = open_sheet(new_page, match, language="fa")
    expect_totals(page, "۰", "۱۱۹", "۰", "۰", "۰")
    fill(page, "۵", "۳", "k ۷", 20, 4)
    expect(page.locator("#preview")).to_contain_text("۲ + ۱۴ + ۱۷ + ۱ = ۳۴")
    sheet = match.get_absolute_url()
    for address in (sheet, f"{sheet}tv/", f"{sheet}details/", f"{sheet}players/", "/pad/"):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == 360, address
