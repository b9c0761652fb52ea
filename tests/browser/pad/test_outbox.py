"""Lose nothing: a connection that is down, a lost answer, and two people at one round."""

import re

import pytest
from playwright.sync_api import expect

from games.accounts.links import link_for
from scorepad.pad.matches import resume, stop
from scorepad.pad.rounds import entry_of
from scorepad.pad.seating import reseat
from scorepad.pad.sharing import renew_link
from tests.scorepad.pad.helpers import add, holder, round_id, seat_ids, totals
from tests.support.browser import (
    assert_accessible,
    close_tab,
    off_loop,
    press,
    set_cookie,
    wait_online,
)

from .helpers import enter, expect_totals, fill, hands, open_sheet, pad_with, wait_sent


def test_rounds_wait_offline_and_reach_their_players_after_a_reorder(new_page):
    match = pad_with()
    page = open_sheet(new_page, match)
    page.context.set_offline(True)
    enter(page, 0, 7, 30)
    enter(page, 9, 2, 11)
    expect(page.locator("tr .not-sent")).to_have_text(["Unsent", "Unsent"])
    press(page, "Correct round 2")
    enter(page, 9, 2, 12)
    expect_totals(page, 62, 17, 0)
    expect(page.locator("#not-sent-count")).to_have_text("3 changes are not sent yet")
    expect(page.locator("#entry-title")).to_have_text("Round 3")
    assert_accessible(page)

    order = [(seat, seat.player) for seat in match.seats.reverse()]
    off_loop(reseat, match.created_by, match, order)
    context = page.context
    close_tab(page)
    context.set_offline(False)
    page = context.new_page()
    page.goto(match.get_absolute_url())
    expect_totals(page, 0, 17, 62)
    wait_sent(page)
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
    wait_sent(page)
    assert match.changes.count() == 2


def test_a_match_that_the_server_keeps_failing_on_holds_up_no_other(new_page):
    broken = pad_with()
    later = pad_with(keeper=broken.created_by)
    page = open_sheet(new_page, broken, allow=["status of 500"])
    page.route(f"**/{broken.slug}/changes/", lambda route: route.fulfill(status=500))
    enter(page, 0, 7, 30)
    expect(page.locator("#pad")).to_have_attribute("data-unsent", "1")
    page.goto(later.get_absolute_url())
    wait_online(page)
    enter(page, 0, 7, 30)
    expect_totals(page, 62, 0, 0)
    wait_sent(page)
    assert (broken.rounds.count(), later.rounds.count()) == (0, 1)
    assert page.evaluate(f"JSON.parse(localStorage['pad:{broken.slug}:outbox']).length") == 1


def test_a_refused_round_stays_on_the_device_with_the_reason(new_page):
    match = pad_with()
    page = open_sheet(new_page, match)
    page.context.set_offline(True)
    enter(page, 0, 7, 30)
    enter(page, 9, 2, 12)
    enter(page, 0, 1, 2)
    off_loop(stop, match.created_by, match)
    page.context.set_offline(False)
    expect(page.locator(".refused")).to_contain_text(["The match was stopped."] * 3)
    expect(page.get_by_text("goes by itself")).to_be_hidden()
    page.reload()
    expect(page.locator(".refused").first).to_contain_text("North goes out: 7 + 30 + 25 = 62")
    set_cookie(page.context, "django_language", "fa")
    page.reload()
    reasons = page.locator(".refused .error")
    expect(reasons).to_have_text([re.compile("^[^A-Za-z]+$")] * 3)
    set_cookie(page.context, "django_language", "en")
    page.reload()
    expect(reasons).to_contain_text(["The match was stopped."] * 3)
    off_loop(resume, match.created_by, match)
    page.get_by_role("button", name="Send again").last.click()
    expect(page.locator("#pad")).to_have_attribute("data-unsent", "2")
    press(page, "Send them all again")
    wait_sent(page)
    expect(page.locator(".gain")).to_have_text(["+62", "+17", "+28"])


def test_what_a_replaced_link_holds_up_can_be_read_and_goes_with_the_new_one(new_page):
    match = pad_with()
    page = open_sheet(new_page, match, off_loop(holder, match, "score"))
    page.route("**/changes/", lambda route: route.abort())
    enter(page, 0, 7, 30)
    page.goto("/rules/")
    off_loop(renew_link, match.created_by, match, "score")
    page.unroute("**/changes/")
    page.goto("/pad/")
    expect(page.locator("#on-device")).to_contain_text("Needs your answer")
    page.get_by_role("link", name="Open the scorepad").click()
    expect(page.locator(".refused")).to_contain_text("Ask for a new scoring link.")
    expect_totals(page, 62, 0, 0)
    page.goto(link_for(match, "score").path)
    page.locator("[data-accept]").click()
    wait_sent(page)
    assert totals(match) == [62, 0, 0]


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
    wait_sent(page)
    expect(page.locator(".gain")).to_have_text(gains)


def test_a_round_that_both_entered_is_a_question(new_page):
    match = pad_with()
    page = open_sheet(new_page, match)
    page.context.set_offline(True)
    enter(page, 0, 7, 30)
    enter(page, 9, 2, 12)
    off_loop(add, match, "9,2!,12")
    page.context.set_offline(False)
    press(page, "They are different rounds: keep both")
    expect(page.locator(".version")).to_contain_text(["= 17", "= 17"])
    press(page, "Keep this one")
    wait_sent(page)
    expect(page.locator(".gain")).to_have_text(["+62", "+17"])

    # The other scorer was quicker, and their round is on this sheet before the typing starts.
    off_loop(add, match, "0,1,2")
    page.reload()
    expect_totals(page, 90, 17, 0)
    enter(page, 0, 1, 2)
    press(page, "Keep this one")
    wait_sent(page)
    assert match.rounds.count() == 3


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
    expect(second.locator(".conflict")).to_contain_text("On the scorepad, from Keeper")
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


def test_the_one_sheet_follows_unsent_corrections_and_deletions(new_page):
    match = pad_with("0,7,30", "9,2!,12", "0,1,2")
    page = open_sheet(new_page, match)
    page.context.set_offline(True)
    press(page, "Correct round 2")
    press(page, "Delete")
    expect_totals(page, 90, 0, 0)
    press(page, "Correct round 1")
    enter(page, 0, 56, 60)
    expect_totals(page, 169, 0, 0)
    expect(page.get_by_role("heading", name="North wins the match")).to_be_visible()
    for undone in ("Round 1 corrected", "Round 2 deleted", "Round 3 entered"):
        press(page, f"Undo: {undone}")
    expect_totals(page, 62, 17, 0)
    press(page, "Redo: Round 3 entered")
    page.context.set_offline(False)
    wait_sent(page)
    expect_totals(page, 90, 17, 0)
    assert totals(match) == [90, 17, 0]


def test_what_release_1_0_0_queued_is_sent_from_any_page(new_page):
    match = pad_with("0,7,30")
    ids = seat_ids(match)

    def queued(id, *left, **fields):
        hands = dict(zip(map(str, ids), map(str, left), strict=True))
        item = {"id": id * 32, "action": "add", "hands": hands, "end": "out", "by": ids[0]}
        return item | {"seen": round_id(match, 1), "number": 2} | fields

    stamp = entry_of(match.rounds.get()).stamp
    edit = queued("c", 0, 7, 31, action="edit", round=round_id(match, 1), stamp=stamp)
    # The first one's answer was lost.
    off_loop(add, match, "0,1,2", command_id="a" * 32)
    page = new_page(user=match.created_by)
    page.goto("/rules/")
    outbox = [f"pad:{match.slug}:outbox", [queued("a", 0, 1, 2), queued("b", 0, 2, 3), edit]]
    page.evaluate("([key, items]) => localStorage.setItem(key, JSON.stringify(items))", outbox)
    page.goto("/")
    page.wait_for_function("(key) => !localStorage.getItem(key)", arg=outbox[0])
    assert (totals(match), match.changes.count()) == ([63 + 28 + 30, 0, 0], 4)


@pytest.mark.slow
def test_a_sign_up_or_a_lost_token_stops_nothing_and_signing_out_warns(new_page):
    match = pad_with()
    page = open_sheet(new_page, match)
    page.route("**/changes/", lambda route: route.abort())
    enter(page, 0, 7, 30)
    tab = page.context.new_page()
    tab.route("**/changes/", lambda route: route.abort())
    tab.goto("/account/sign-up/")
    tab.locator("[name=username]").fill("keeper")
    for field in tab.locator("[type=password]").all():
        field.fill("a long secret")
    tab.locator("main form .primary").click()
    expect(tab.locator("#unsent-matches")).to_contain_text("1 match on this device")
    tab.goto("/account/")
    press(tab, "Sign out")
    expect(tab.locator("#confirm")).to_contain_text("what is unsent is lost")
    press(tab, "Go back")
    close_tab(tab)

    page.unroute("**/changes/")
    wait_sent(page)
    # This page may be about to reload, as its socket belonged to the guest's session.
    close_tab(page)
    page = tab.context.new_page()
    page.goto(match.get_absolute_url())
    page.evaluate("document.cookie = 'csrftoken=; max-age=0; path=/'")
    enter(page, 9, 2, 12)
    expect_totals(page, 62, 17, 0)
    wait_sent(page)
    assert totals(match) == [62, 17, 0]

    page.goto("/account/")
    press(page, "Sign out")
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()
    assert "North" not in page.evaluate("JSON.stringify(localStorage)")
