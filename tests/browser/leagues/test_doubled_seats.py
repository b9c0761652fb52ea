"""An organiser mends a match that seats one person twice."""

from playwright.sync_api import expect

from games.accounts.models import Player
from tests.support.browser import assert_accessible, off_loop, press, sign_in
from tests.support.leagues import Club


def test_the_organiser_separates_two_names_that_met(page):
    club = Club()
    off_loop(club.result, North=150, Nord=20)
    Player.objects.filter(name="Nord").update(merged_into=club["North"].player)
    sign_in(page, club.organiser)
    page.goto(club.url("manage"))
    expect(page.get_by_role("heading", name="One person sits in a match twice")).to_be_visible()
    assert_accessible(page)
    press(page, "Separate the two names")
    page.wait_for_url(f"**{club.url('members')}")
    assert off_loop(club.places) == {"North": 1, "Nord": 2}
