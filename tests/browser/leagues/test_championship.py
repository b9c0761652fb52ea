import pytest
from playwright.sync_api import expect

from tests.browser.pad.helpers import enter, wait_sent
from tests.support.browser import off_loop, press, wait_online
from tests.support.competitions import Contest, field
from tests.support.leagues import Club


@pytest.mark.slow
def test_a_championship_of_thirteen_from_entries_to_champion(new_page):
    club = off_loop(Club)
    off_loop(field, club, 13)
    page = new_page(user=club.organiser)
    page.goto(club.url("nights"))
    page.get_by_role("link", name="Start a championship").click()
    page.get_by_label("Name", exact=True).fill("Spring Cup")
    press(page, "Everyone")
    page.get_by_text("More settings").press("Enter")
    page.get_by_label("By standing").press("Space")
    page.get_by_label("Qualifying games").fill("1")
    page.get_by_label("How many go through?").fill("8")
    page.keyboard.press("Enter")
    expect(page.get_by_text("13 people take part")).to_be_visible()
    cup = Contest(club, club.league.nights.get())

    def play(number, start, then):
        wait_online(page)
        press(page, start)
        expect(page.locator(f"#game-{number} .qr").first).to_be_visible()
        off_loop(cup.finish)
        expect(page.locator(f"#game-{number} .qr")).to_have_count(0)
        press(page, then)

    play(1, "Start game 1", "Seat the semi-finals")
    expect(page.locator("#night-standings tbody tr")).to_have_count(13)
    expect(page.locator("#seating .felt label")).to_have_count(8)
    play(2, "Start the semi-finals", "Seat the final")
    wait_online(page)
    press(page, "Start the final")
    expect(page.locator("#game-3 .qr")).to_be_visible()
    winner = page.locator("#game-3 .night-seats bdi").first.inner_text()
    page.get_by_role("link", name="Open the scorepad").click()
    wait_online(page)
    enter(page, 0, 50, 60, 70)
    wait_sent(page)
    page.get_by_role("link", name="Spring Cup").click()
    expect(page.locator("#podium .step-1")).to_contain_text(winner)
    page.goto(club[winner].get_absolute_url())
    expect(page.get_by_role("link", name="Won Spring Cup")).to_be_visible()
