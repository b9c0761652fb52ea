from itertools import combinations

import pytest
from playwright.sync_api import expect

from games.accounts.links import link_for
from games.permissions import SCORE_ROLE
from scorepad.leagues.models import League
from tests.browser.pad.helpers import enter
from tests.support.browser import off_loop, press, wait_online
from tests.support.leagues import Club, account

EIGHT = ["East", "South", "West", "Centre", "Zenith", "Nadir", "Northeast", "Southwest"]


def planned(page):
    tables = page.locator("#seating .felt")
    return [table.locator("bdi").all_inner_texts() for table in tables.all()]


def tick(page, *names):
    for name in names:
        page.get_by_role("checkbox", name=name, exact=True).click()


def pairs(tables):
    return {frozenset(pair) for table in tables for pair in combinations(table, 2)}


@pytest.mark.slow
def test_a_club_night_of_nine(new_page):
    page = new_page(user=account("North"))
    page.goto("/leagues/")
    page.get_by_role("link", name="Start a league").click()
    page.get_by_label("Name of the league").fill("Thursday Club")
    page.get_by_label("Who else plays?").fill(", ".join(EIGHT))
    press(page, "Start the league")
    page.get_by_role("link", name="Start a club night").click()
    press(page, "Everyone")
    expect(page.get_by_text("9 people ticked")).to_be_visible()
    press(page, "Seat everyone")
    wait_online(page)

    # Two people change places by hand, and a third is pinned.
    (a, b, c), (d, e, f), third = planned(page)
    tick(page, a, d)
    press(page, "Swap")
    # The whole name: "Northeast" may be at this table before "North" arrives.
    expect(page.locator("#seating .felt bdi").first).to_have_text(d)
    first_game = planned(page)
    assert first_game == [[d, b, c], [a, e, f], third]
    tick(page, e)
    press(page, "Pin or unpin")
    expect(page.locator("#seating .badge")).to_be_visible()
    press(page, "Start game 1")
    expect(page.locator("#game-1 .qr")).to_have_count(3)

    league = League.objects.get()
    screen = new_page("desktop", user=league.organisers.get())
    screen.goto(f"{league.get_absolute_url()}tv/")
    wait_online(screen)

    # Someone with no account follows each table's code, and keeps its score.
    scorer = new_page()
    for entry in league.entries.order_by("table_number"):
        scorer.goto(link_for(entry.match, SCORE_ROLE).path)
        scorer.locator("[data-accept]").click()
        wait_online(scorer)
        expect(scorer.get_by_text("This match counts in Thursday Club.")).to_be_visible()
        enter(scorer, 0, 60, 70)
        expect(page.locator("#game-1 .winner")).to_have_count(entry.table_number)
    expect(screen.locator("tbody .who")).to_have_count(9)
    assert set(screen.locator("tr:has(.medal-1) .who").all_inner_texts()) == {d, a, third[0]}

    press(page, "Seat the next game")
    expect(page.get_by_text("Seating for game 2")).to_be_visible()
    assert not pairs(planned(page)) & pairs(first_game)
    assert e in planned(page)[1]

    page.get_by_role("link", name="Arrivals and leavers").click()
    tick(page, b, c)
    page.get_by_label("Anyone new?").fill("Latecomer")
    press(page, "Save")
    expect(page.get_by_text("8 people are here")).to_be_visible()
    wait_online(page)
    assert [len(table) for table in planned(page)] == [4, 4]
    press(page, "Start game 2")
    expect(page.locator("#game-2")).to_contain_text("Latecomer")
    press(page, "End the night")
    page.locator("#confirm [value=yes]").click()
    expect(page.locator("tbody .who")).to_have_count(9)


def test_starting_a_game_while_tables_still_play_asks_first(new_page):
    club = off_loop(Club)
    page = new_page(user=club.organiser)
    page.goto(club.url("new_night"))
    page.get_by_label("Anyone new?").fill("North\nEast")
    page.get_by_label("Online").check()
    press(page, "Seat everyone")
    wait_online(page)
    press(page, "Start game 1")
    press(page, "Seat the next game")
    wait_online(page)
    press(page, "Start game 2")
    expect(page.locator("#confirm")).to_contain_text("Some tables have not finished")
    assert club.league.entries.count() == 1
    page.locator("#confirm [value=yes]").click()
    page.locator("#game-2").get_by_role("link", name="Go to the table").click()
    expect(page.get_by_role("region", name="Seats")).to_contain_text("East")
