from playwright.sync_api import expect

from tests.browser.pad.helpers import enter, expect_totals, open_sheet, wait_sent
from tests.support.browser import off_loop, press
from tests.support.leagues import Club


def test_undoing_a_leagues_result_asks_everyone_unless_it_was_never_sent(new_page):
    club = off_loop(Club)
    match = off_loop(club.start, "North", "East").match
    page = open_sheet(new_page, match, off_loop(club.user_for, "East"), allow=["ERR_FAILED"])
    page.route("**/changes/", lambda route: route.abort())
    enter(page, 0, 151)
    press(page, "Undo: Round 1 entered")
    wait_sent(page)
    expect_totals(page, 0, 0)

    page.unroute("**/changes/")
    enter(page, 0, 150)
    wait_sent(page)
    expect(page.get_by_role("link", name="Reopen the match")).to_be_visible()
    press(page, "Undo: Round 1 entered")
    for name in ("North", "East"):
        page.get_by_role("checkbox", name=name).check()
    assert off_loop(club.places) == {"North": 1, "East": 2}
    press(page, "Undo the last change")
    expect_totals(page, 0, 0)
    assert off_loop(club.places) == {}
