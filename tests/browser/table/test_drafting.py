"""Building a play by tapping, and what becomes of a draft."""

from playwright.sync_api import expect

from games.engine.notation import format_table
from tests.browser.table.seat import dealt

OTHER_HAND = "AS 2S 4S 6S 9S 10S QS 2C 4C 6C"


def test_a_joker_stands_where_it_was_laid_for_everyone(sit):
    game = dealt("JK 5D 6D KD AD 9C 9H 2H 3C QH", OTHER_HAND, stock="7C", moves=["draw"])
    north, east = sit(game), sit(game, 1)
    for cards, meld in [
        ("JK 5D 6D", "JK=4D 5D 6D"),
        ("5D 6D JK", "5D 6D JK=7D"),
        ("JK KD AD", "JK=QD KD AD"),
    ]:
        north.lay(cards)
        north.sees(meld)
        north.tap("undo")

    north.lay("9C 9H JK")
    expect(north.page.locator(".joker-choices button")).to_have_count(2)
    north.choose("Cancel")
    north.sees("")
    north.lay("9C 9H JK")
    north.choose("joker as 9 of spades")
    north.sees("9C 9H JK=9S")
    north.tap(north.laid("JK=9S"), "joker")
    north.choose("joker as 9 of diamonds")
    north.tap("play")
    east.sees("9C JK=9D 9H")
    expect(east.laid("JK=9D")).to_have_accessible_name("joker as 9 of diamonds, just played")
    expect(east.laid("JK=9D")).to_have_text("9")


def two_melds(north="8H 9H AS 3S 5S 7D 9D JD 2H QC", **options):
    """North is to play, on `5H 6H 7H / 8C 8D 8S`."""
    east = "5H 6H 7H 8C 8D 8S 2C 4C 6C QD"
    moves = ["draw"] * 4 + ["play 5H 6H 7H / 8C 8D 8S", "draw"]
    return dealt(north, east, stock="KD JC 10S", moves=moves, **options)


def test_the_player_chooses_the_meld_and_steps_back_and_forth(sit):
    game = two_melds()
    north = sit(game)
    north.tap(north.held("8H"))
    expect(north.page.locator(".meld[data-fits]")).to_have_count(2)
    north.tap(north.laid("8D"))
    north.sees("5H 6H 7H / 8C 8D 8H 8S")

    north.lay("9H", on="7H")
    expect(north.page.locator('.meld[data-verdict="broken"]')).to_have_count(1)
    expect(north.prompt).to_contain_text("a run’s cards must follow each other")
    expect(north.button("play")).to_be_disabled()
    north.tap("undo", "undo")
    north.sees("5H 6H 7H / 8C 8D 8S")
    north.tap("redo", "redo", "reset", "undo")
    north.sees("5H 6H 7H 9H / 8C 8D 8H 8S")

    north.tap(north.laid("8H"), "park")
    expect(north.page.locator(".board-shelf .card")).to_have_count(1)
    north.tap(north.laid("8H"), north.laid("5H"), "play")
    expect(north.page.locator(".turn")).to_contain_text("East’s turn")
    assert format_table(game.scene.state.table) == "5H 6H 7H 8H 9H / 8C 8D 8S"


def test_a_table_can_turn_the_lights_off(sit):
    north = sit(two_melds(light_up=False))
    north.tap(north.held("8H"))
    expect(north.held("8H")).to_have_attribute("aria-pressed", "true")
    expect(north.page.locator("[data-fits]")).to_have_count(0)
    north.pick("9H")
    expect(north.button("play")).to_be_disabled()


def test_half_a_draft_outlasts_a_reload_a_draw_and_a_refusal(sit):
    north = sit(two_melds())
    north.lay("8H", on="7H")
    north.lay("7D 9D")
    draft = "5H 6H 7H 8H / 8C 8D 8S / 7D 9D"
    north.reload()
    north.sees(draft)
    north.draw()
    north.sees(draft)
    expect(north.button("draw")).to_contain_text("Draw 3 of 3")
    expect(north.button("draw")).to_be_disabled()

    # A page from an older release could send what this one would not.
    north.page.evaluate(
        """() => document.dispatchEvent(new CustomEvent("board:move", { detail: {
          move: "play 5H 6H 7H 8H / 8C 8D 8S / 7D 9D",
          version: JSON.parse(position.dataset.position).version,
        }}))"""
    )
    expect(north.prompt).to_contain_text("too short")
    expect(north.laid("9D")).to_have_attribute("data-mark", "pointed")
    north.sees(draft)
    north.tap("undo")
    north.sees("5H 6H 7H 8H / 8C 8D 8S")


def test_a_cancelled_knock_changes_nothing(sit):
    game = dealt("AH 2H 3H 4H 5C 5D 5S 9C 10C JC", OTHER_HAND, stock="AD", moves=["draw"])
    north = sit(game)
    expect(north.button("knock")).to_have_count(0)
    for cards in ("AH 2H 3H 4H", "5C 5D 5S", "9C 10C JC"):
        north.lay(cards)
    before = north.table, north.hand, game.table.position
    north.tap("knock")
    expect(north.page.locator(".knock-question")).to_contain_text("worth 1")
    north.choose("Cancel")
    expect(north.page.locator(".knock-question")).to_be_hidden()
    assert (north.table, north.hand, game.table.position) == before

    north.tap("knock", north.page.locator('.knock-question [value="knock"]'))
    expect(north.page.locator("#result")).to_contain_text("You knocked")


def test_plans_and_the_order_of_the_hand_are_private_and_outlast_a_play(sit):
    game = dealt(
        "5H 6H 7H 2D 4D 6D 8D 10D QD KC",
        "AS 2S 3S 9C 9D 9S 2C 4C 6C 8H",
        stock="JH",
        moves=["draw"],
    )
    north, east = sit(game), sit(game, 1)
    sent = []
    devtools = east.page.context.new_cdp_session(east.page)
    devtools.send("Network.enable")
    devtools.on("Network.webSocketFrameSent", lambda event: sent.append(str(event)))
    devtools.on("Network.requestWillBeSent", lambda event: sent.append(str(event)))

    east.tap(east.held("2C"), "right", "right", "release")
    east.lay("9C 9D 9S")
    assert east.hand == "4C 6C 2C AS 2S 3S 8H"
    assert north.table == ""
    assert all("ping" in message for message in sent)

    north.lay("5H 6H 7H")
    north.tap("play")
    east.sees("5H 6H 7H / 9C 9D 9S")
    assert east.hand == "4C 6C 2C AS 2S 3S 8H"
    expect(east.page).to_have_title("● Your turn · Table · Carousel Rummy")
    expect(north.page).to_have_title("Table · Carousel Rummy")
    east.draw()
    east.reload()
    assert east.hand.startswith("4C 6C 2C AS 2S 3S 8H ")


def test_a_rearrangement_of_ten_cards_is_marked_and_can_be_shown_again(sit):
    runs = "3C 4C 5C 6C 7C / 3D 4D 5D 6D 7D / 3H 4H 5H 6H 7H"
    groups = "3C 3D 3H 3S / 4C 4D 4H / 5C 5D 5H / 6C 6D 6H / 7C 7D 7H"
    game = dealt(
        "3C 4C 5C 6C 7C 3D 4D 5D 6D 7D",
        "3H 4H 5H 6H 7H KS KD 9S JC 2S",
        "3S QC QD 10H 8S AC 9D JH KC 2H",
        stock="AS QS 9C",
        moves=[
            *("draw", "play 3C 4C 5C 6C 7C / 3D 4D 5D 6D 7D"),
            *("draw", f"play {runs}", "draw", f"play {groups}"),
        ],
    )
    north = sit(game)
    expect(north.page.locator('[data-mark="added"]')).to_have_attribute("data-card", "3S")
    expect(north.page.locator('[data-mark="moved"]')).to_have_count(12)
    expect(north.page.locator(".last-turn")).to_contain_text("moved 12")

    now = north.table
    north.stop_time()
    north.tap("again")
    assert north.table == runs
    north.page.clock.run_for(1000)
    assert north.table == "3C 3D 3H 3S / 4C 5C 6C 7C / 4D 5D 6D 7D / 4H 5H 6H 7H"
    north.page.clock.run_for(4000)
    assert north.table == now
    expect(north.page.locator(".board-news")).to_contain_text("Played: 3 of spades. Moved:")
