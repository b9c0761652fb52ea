from playwright.sync_api import expect

from games.accounts.links import link_for
from scorepad.leagues import organising, seasons
from scorepad.leagues.permissions import INVITE_LINK, VIEW_LINK
from tests.support.browser import off_loop, press, wait_online
from tests.support.leagues import Club, march

LONG_NAME = "Northnortheast" * 2 + "bynorth"


def small_club():
    club = Club()
    seasons.close(seasons.add_season(club.league, "March", march(1), march(1)), None)
    club.result(march(1), North=30, East=20, **{LONG_NAME: 10})
    club.result(march(2), North=20, East=10)
    club.result(march(3), North=20, **{LONG_NAME: 900})
    return club


def test_standings_update_live_keep_their_order_and_close_with_their_link(new_page):
    club = off_loop(small_club)
    viewer, organiser = new_page(), new_page(user=club.organiser)
    viewer.goto(link_for(club.league, VIEW_LINK).path)
    viewer.locator("[data-accept]").click()
    wait_online(viewer)
    viewer.get_by_label("Season").select_option("all")
    expect(viewer.get_by_role("heading", name="All time")).to_be_visible()
    viewer.get_by_role("link", name="Points", exact=True).click()
    names = viewer.locator("tbody .who")
    expect(names).to_have_text([LONG_NAME, "North", "East"])

    organiser.goto(club.url("new_match"))
    for name in ("North", "East"):
        organiser.get_by_label(name, exact=True).check()
    press(organiser, "Enter just the result")
    organiser.get_by_label("East", exact=True).fill("1000")
    organiser.get_by_label("North", exact=True).fill("0")
    press(organiser, "Save the result")
    expect(names).to_have_text(["East", LONG_NAME, "North"])
    expect(viewer.get_by_role("link", name="Points", exact=True)).to_be_focused()

    press(organiser, "Delete")
    expect(names).to_have_text([LONG_NAME, "North", "East"])

    off_loop(organising.replace_link, club.league, VIEW_LINK, club.organiser)
    expect(viewer.get_by_role("heading", name="This is not open to you")).to_be_visible()


def test_an_invited_player_claims_their_name_and_the_organiser_agrees(new_page):
    club = off_loop(small_club)
    player, organiser = new_page(), new_page(user=club.organiser)
    organiser.goto(club.url("members"))
    player.goto(link_for(club.league, INVITE_LINK).path)
    player.get_by_label("Your name").fill("east")
    player.locator("[data-accept]").click()
    press(player, "That’s me")
    expect(player.get_by_text("as soon as an organiser agrees")).to_be_visible()
    press(organiser, "Yes, that is them")
    expect(player.get_by_role("link", name="New match")).to_be_visible()


FIGURES = """async () => {
  await document.fonts.ready;
  // A scroll or a resize is announced before the next frame.
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const frame = document.getElementById("standings").getBoundingClientRect();
  return [...document.querySelectorAll("#standings tbody td.number a")].map((link) => {
    const { left, right } = link.getBoundingClientRect();
    const name = link.closest("tr").querySelector(".who").getBoundingClientRect();
    const isClear = left >= name.right - 1 || right <= name.left + 1;
    const isWhole = isClear && left >= frame.left - 1 && right <= frame.right + 1;
    return getComputedStyle(link).opacity === "0" ? "hidden" : isWhole ? "whole" : "cut";
  });
}"""


def test_no_figure_is_shown_in_part_and_a_television_shows_them_all(new_page):
    club = off_loop(small_club)
    page = new_page(user=club.organiser, language="fa")
    page.goto(club.url("tv", season="all"))
    for width in (1024, 1920):
        page.set_viewport_size({"width": width, "height": 768})
        assert set(page.evaluate(FIGURES)) == {"whole"}
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(club.url("standings", season="all"))
    for slid in (0, 25, 70):
        page.locator("#standings").evaluate("(frame, by) => frame.scrollTo(-by, 0)", slid)
        assert set(page.evaluate(FIGURES)) == {"hidden", "whole"}
