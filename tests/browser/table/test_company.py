"""Chat, pausing, spectators and the TV."""

from playwright.sync_api import expect

from games.accounts.links import link_for
from games.live import seating
from tests.browser.table.seat import accept, dealt
from tests.support.browser import close_tab, off_loop
from tests.support.tables import Game

HANDS = "5H 6H 7H 2D 4D 6D 8D 10D QD KC", "AS 2S 3S 9C 9D 9S 2C 4C 6C 8H"
WHILE_AWAY = "not connected", "New seat link"


def test_players_chat_and_pause_by_agreement(sit):
    game = dealt(*HANDS)
    north, east = sit(game), sit(game, 1)
    east.choose("Chat")
    east.page.get_by_label("Message").fill("<b>hello</b>")
    north.choose("Chat")
    north.choose("Well played!")
    expect(east.page.locator("#notes")).to_have_text("North: Well played!")
    east.choose("Send")
    expect(north.page.locator("#toasts")).to_contain_text("East: <b>hello</b>")
    expect(east.page.get_by_label("Message")).to_have_value("")
    east.choose("Close")

    north.choose("Menu")
    north.choose("Pause")
    east.choose("Agree")
    expect(north.page.locator(".turn")).to_contain_text("Paused")
    expect(north.button("draw")).to_be_disabled()
    north.button("draw").tap(force=True)
    expect(north.prompt).to_have_text("The game is paused.")
    east.choose("Play on")
    expect(north.prompt).to_have_text("Your turn. Draw a card.")
    north.draw()


def test_whoever_is_left_sees_who_has_gone_and_can_go_ahead_without_them(sit):
    game = dealt(*HANDS)
    north, east = sit(game), sit(game, 1)
    north.choose("Scores and players")
    offers = [north.page.locator("#scores").get_by_text(text) for text in WHILE_AWAY]
    east.page.goto("/rules/")
    for offer in offers:
        expect(offer).to_be_visible()
    east.page.goto(game.path)
    for offer in offers:
        expect(offer).to_be_hidden()

    north.choose("Close")
    north.choose("Menu")
    north.choose("Pause")
    expect(north.page.locator("#proposal")).to_contain_text("Yet to agree: East")
    close_tab(east.page)
    north.choose("Go ahead")
    expect(north.page.locator(".turn")).to_contain_text("Paused")


def test_a_spectator_and_a_tv_follow_the_melds_and_see_no_hand(sit, new_page):
    north = sit(dealt(*HANDS, moves=["draw"]))
    spectator = accept(new_page(), north.link_from_menu("Link for spectators"))
    tv = accept(new_page("desktop"), north.link_from_menu("Show on a TV"))
    north.lay("5H 6H 7H")
    north.tap("play")
    for screen in (spectator, tv):
        screen.sees("5H 6H 7H")
        expect(screen.page.locator(".last-turn")).to_contain_text("North played")
        expect(screen.page.locator(".hand .card")).to_have_count(0)
    expect(tv.page.locator(".tv-code .qr")).to_be_visible()


def test_a_message_gives_its_room_back_to_the_board(new_page):
    game = dealt(*HANDS)
    late = accept(new_page(), link_for(game.match, seating.JOIN_ROLE).path, name="South")
    message = late.page.get_by_text("There is no free seat, so you are watching.")
    late.tap(message)
    expect(message).to_have_count(0)


def test_a_lobby_shows_only_saved_settings_and_tells_everyone_when_it_closes(sit):
    game = off_loop(Game, people=3, size=4)
    north, east = sit(game).page, sit(game, 1).page
    north.get_by_text("Seats, clock and help").click()
    north.locator('#set-up-form label:has([value="2"])').click()
    expect(north.locator("#toasts")).to_contain_text("More players than that")
    expect(north.locator('[name="size"]:checked')).to_have_value("4")
    north.get_by_label("Clock").select_option("60")
    expect(east.locator("#saved-set-up")).to_have_text("1 minute a turn")
    north.get_by_role("button", name="Close the table").click()
    north.locator("#confirm").get_by_role("button", name="Close the table").click()
    expect(north.get_by_text("The table is closed.")).to_be_visible()
    expect(east.get_by_role("heading", name="This table is closed")).to_be_visible()
