"""Lose nothing: a connection that is down, a lost answer, and two people at one round."""

import pytest
from playwright.sync_api import expect

from games.accounts.links import link_for
from scorepad.pad.matches import resume, stop
from scorepad.pad.seating import reseat
from tests.scorepad.pad.helpers import add
from tests.support.browser import assert_accessible, off_loop, press

from .helpers import enter, expect_totals, fill, hands, open_sheet, pad_with


def test_rounds_wait_offline_and_reach_their_players_after_a_reorder(new_page):
    match = pad_with()
    page = open_sheet(new_page, match)
    page.context.set_offline(True)
    enter(page, 0, 7, 30)
    enter(page, 9, 2, 11)
    expect(page.locator(".unsent .badge")).to_have_text(["Unsent", "Unsent"])
    page.get_by_role("button", name="Change").last.click()
    enter(page, 9, 2, 12)
    expect(page.locator("#outlook dd")).to_have_text(["62", "17", "0"])
    expect(page.locator("#entry-title")).to_have_text("Round 3")
    assert_accessible(page)

    order = [(seat, seat.player) for seat in match.seats.reverse()]
    off_loop(reseat, match.created_by, match, order)
    context = page.context
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(match.get_absolute_url())
    expect_totals(page, 0, 17, 62)
    expect(page.locator(".unsent")).to_have_count(0)
    assert match.rounds.count() == 2


def test_a_round_whose_answer_is_lost_is_stored_once(new_page):
    match = pad_with()
    page = open_sheet(new_page, match)
    page.evaluate(
        """() => {
            const send = fetch;
            window.fetch = async (...request) => {
                window.fetch = send;
                await send(...request);
                throw new TypeError("The answer was lost");
            };
        }"""
    )
    enter(page, 0, 7, 30)
    expect_totals(page, 62, 0, 0)
    enter(page, 9, 2, 12)
    expect_totals(page, 62, 17, 0)
    assert match.changes.count() == 2


def test_a_refused_round_stays_on_the_device_with_the_reason(new_page):
    match = pad_with()
    page = open_sheet(new_page, match)
    page.context.set_offline(True)
    enter(page, 0, 7, 30)
    off_loop(stop, match.created_by, match)
    page.context.set_offline(False)
    expect(page.locator(".refused")).to_contain_text("The match was stopped.")
    page.reload()
    expect(page.locator(".refused")).to_contain_text("North goes out: 7 + 30 + 25 = 62")
    off_loop(resume, match.created_by, match)
    press(page, "Send again")
    expect_totals(page, 62, 0, 0)
    expect(page.locator(".unsent")).to_have_count(0)


@pytest.mark.parametrize(
    ("choice", "gains"),
    [
        ("Keep this one", ["+63", "+17"]),
        ("Use mine", ["+62", "+17"]),
        ("They are different rounds: keep both", ["+63", "+62", "+17"]),
    ],
)
def test_the_second_to_enter_a_round_chooses_and_later_rounds_follow(new_page, choice, gains):
    match = pad_with()
    page = open_sheet(new_page, match)
    page.context.set_offline(True)
    enter(page, 0, 7, 30)
    enter(page, 9, 2, 12)
    off_loop(add, match, "0,7,31")
    page.context.set_offline(False)
    expect(page.locator(".version")).to_contain_text(["= 63", "= 62"])
    press(page, choice)
    expect(page.locator(".gain")).to_have_text(gains)
    expect(page.locator(".unsent")).to_have_count(0)


def test_two_scorers_at_one_round_keep_their_typing_and_see_both_versions(new_page):
    match = pad_with()
    first = open_sheet(new_page, match)
    second = new_page()
    second.goto(link_for(match, "score").path)
    second.locator("[data-accept]").click()

    fill(second, 0, 7)
    enter(first, 0, 7, 31)
    expect(second.locator("#entry-rival")).to_contain_text("Someone else has just entered round 1")
    expect(hands(second).nth(1)).to_be_focused()
    enter(second, 0, 7, 30)
    expect(second.locator(".conflict")).to_contain_text("On the sheet, from Keeper")
    assert_accessible(second)
    press(second, "Use mine")

    for page in (first, second):
        expect_totals(page, 62, 0, 0)
        press(page, "Correct round 1")
    enter(second, 0, 8, 30)
    expect_totals(first, 63, 0, 0)
    enter(first, 0, 9, 30)
    expect(first.locator(".version")).to_contain_text(["Scorekeeper 2", "= 64"])
    press(first, "Use mine")
    expect_totals(second, 64, 0, 0)


def test_an_unsent_last_round_is_known_to_end_the_match(new_page):
    page = open_sheet(new_page, pad_with("0, 70, 90", rounds=2))
    page.context.set_offline(True)
    enter(page, 9, 2, 11)
    expect(page.locator("#outlook dd")).to_have_text(["185", "16", "0"])
    expect(page.locator("#outlook")).to_contain_text("This ends the match.")
