"""Crowded tables and huge hands on a small screen, in either direction and with every option."""

import pytest
from playwright.sync_api import expect

from games.engine.cards import full_pack
from games.engine.rules import Rules
from games.live.models import Table
from tests.browser.table.seat import SETTLED, crowded, dealt
from tests.support.browser import assert_accessible, off_loop
from tests.support.tables import Game, stacked

SCREENS = [(740, 360), (320, 640), (360, 740)]

# A card's target is big enough if every corner of a 24 px square on it really hits that card.
FAULTS = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  // What has just come under the last tap ignores the pointer for a moment.
  const deaf = '[style*="pointer-events"]';
  for (let frames = 300; frames && document.querySelector(deaf); frames--) {
    await new Promise(requestAnimationFrame);
  }
  const faults = [];
  const onScreen = (box) =>
    box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight;
  for (const control of document.querySelectorAll(".hand .card, .board-actions button")) {
    if (!onScreen(control.getBoundingClientRect())) faults.push(`off screen: ${control.outerHTML}`);
  }
  for (const card of document.querySelectorAll(".board .card")) {
    card.scrollIntoView({ block: "center" });
    const { left, top } = card.getBoundingClientRect();
    const hits = (x, y) => document.elementFromPoint(left + x, top + y)?.closest(".card") === card;
    if (![[0.5, 6], [23, 6], [0.5, 29.5], [23, 29.5]].every(([x, y]) => hits(x, y))) {
      faults.push(`too small: ${card.dataset.card}`);
    }
  }
  for (const area of document.querySelectorAll("html, .board-table, .board-rack, .board-actions")) {
    if (area.scrollWidth > area.clientWidth) faults.push(`too wide: ${area.className}`);
  }
  if (document.documentElement.scrollHeight > innerHeight) faults.push("the page scrolls");
  return faults;
}"""

NEEDS_NO_SCROLLING = """(selector) => {
  const { scrollHeight, clientHeight } = document.querySelector(selector);
  return clientHeight > 0 && scrollHeight <= clientHeight;
}"""


def assert_fits(page):
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(SETTLED)
        assert page.evaluate(FAULTS) == [], width


def test_the_crowded_table_fits_a_phone_either_way_up(page):
    south = crowded(page)
    assert page.locator(".meld .card").count() >= 70
    expect(page.locator(".hand .card")).to_have_count(25)
    assert_fits(page)
    page.wait_for_function(NEEDS_NO_SCROLLING, arg=".board-table")
    south.tap(south.held("JK"))
    assert_accessible(page)
    south.tap("release")

    card = page.locator('.meld [data-card$="D"]').first
    width = card.bounding_box()["width"]
    south.choose("Menu")
    south.choose("Options")
    page.get_by_label("Large cards").check()
    page.get_by_label("Four-colour suits").check()
    south.reload()
    assert card.bounding_box()["width"] > width * 1.3
    expect(card).to_have_css("color", "rgb(18, 87, 184)")
    assert_fits(page)


def hoarded():
    """North has drawn and drawn, and holds forty cards."""
    pack = [str(card) for card in full_pack(3)]
    hands = [" ".join(pack[start : start + 15]) for start in (0, 15, 30)]
    game = Game(people=3, rules=Rules(hand_size=15, draws=5, must_play=False))
    game.start(stacked(*hands))
    game.move(*["draw"] * 6, "play 3D 4D 5D", "draw", "play 3D 4D 5D / 5H 6H 7H")
    while len(game.scene.state.hands[0]) < 40:
        game.move("draw")
    return game


def test_a_hand_of_forty_is_usable(sit):
    game = off_loop(hoarded)
    north = sit(game)
    expect(north.page.locator(".hand .card")).to_have_count(40)
    assert_fits(north.page)
    north.lay("4C 2C 3C")
    north.sees("3D 4D 5D / 5H 6H 7H / 2C 3C 4C")


def test_runs_go_from_low_to_high_on_a_right_to_left_page(sit):
    run = "AH 2H 3H 4H 5H 6H 7H 8H 9H 10H"
    game = dealt(run, "AS 2S 4S 6S 9S 10S QS 2C 4C 6C", stock="KC", moves=["draw", f"play {run}"])
    east = sit(game, 1, language="fa", scheme="dark")
    expect(east.page.locator("html")).to_have_attribute("dir", "rtl")
    for row in (".meld .card", ".hand .card"):
        lefts = east.page.locator(row).evaluate_all(
            "(cards) => cards.map((card) => card.getBoundingClientRect().left)"
        )
        assert lefts == sorted(lefts)
    assert east.table == run
    assert_fits(east.page)


def five_hands_up(**rules):
    """The round is over, and each of five players has a hand to show."""
    others = ["KC KD QH QS JC JD 10H 10S 9C 9D", "KH KS QC QD JH JS 10C 10D 9H 9S"] * 2
    deal = stacked("AH 2H 3H 4H 5H 2S 3S 4S 5S 6S", *others, stock="6H")
    game = Game(people=5, rules=Rules(**rules)).start(deal)
    game.move("draw", "play AH 2H 3H 4H 5H 6H / 2S 3S 4S 5S 6S")
    Table.objects.update(due_at=None)  # The next deal must not come by itself.
    return game


@pytest.mark.parametrize(("language", "target"), [("en", 1000), ("fa", 150)])
def test_five_players_sums_fit_a_tv_after_a_round_and_after_the_match(new_page, language, target):
    game = off_loop(five_hands_up, target=target)
    tv = new_page("desktop", user=game.host, language=language)
    tv.goto(f"{game.path}tv/")
    for width, height in ((1440, 900), (1920, 1080), (960, 540)):
        tv.set_viewport_size({"width": width, "height": height})
        tv.wait_for_function(NEEDS_NO_SCROLLING, arg="#panels")
        expect(tv.locator(".sum .total")).to_be_in_viewport(ratio=0.99)
