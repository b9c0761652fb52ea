"""A game outlasts locked phones, closed tabs, absent players and a crashed server."""

import re
import time
from contextlib import closing, contextmanager
from datetime import timedelta
from threading import Event, Thread

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import F
from playwright.sync_api import expect

from games.live.writes import locked
from games.web.overload import SLOW_SECONDS
from tests.browser.table.seat import Seat, accept, dealt, on_one_device
from tests.support.browser import close_tab, off_loop
from tests.support.server import PATIENCE, wait_until

HANDS = "5H 6H 7H 2D 4D 6D 8D 10D QD KC", "AS 2S 3S 9C 9D 9S 2C 4C 6C 8H"
MONTH = timedelta(days=31)
HIDE_AND_WAKE = """(banner) => {
  banner.closest("#live-slow").hidden = true;
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@contextmanager
def locked_elsewhere(game):
    """Playwright's loop runs in this thread, so the lock is held from another."""
    is_locked, is_over = Event(), Event()

    def hold():
        with closing(connection), locked(game.pk):
            is_locked.set()
            is_over.wait()

    Thread(target=hold).start()
    try:
        assert is_locked.wait(PATIENCE)
        yield
    finally:
        is_over.set()


def test_a_phone_locked_for_ten_minutes_is_current_within_two_seconds(sit):
    game = dealt(*HANDS)
    east = sit(game, 1)
    east.stop_time()
    east.page.context.set_offline(True)
    off_loop(game.move, "draw", "play 5H 6H 7H")
    east.page.clock.set_system_time(time.time() + 600)
    east.page.context.set_offline(False)
    east.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    east.page.clock.run_for(2000)
    east.sees("5H 6H 7H")
    expect(east.button("draw")).to_be_enabled()


@pytest.mark.slow
def test_a_restarted_server_leaves_position_and_draft_as_they_were(sit, server):
    north = sit(dealt(*HANDS))
    north.draw()
    north.lay("5H 6H 7H")
    hand = north.hand
    server.stop()
    expect(north.page.locator("#live-offline")).to_be_visible()
    north.tap("play")
    expect(north.prompt).to_contain_text("no connection")
    server.start()
    north.connected()
    assert (north.table, north.hand) == ("5H 6H 7H", hand)
    north.tap("play")
    expect(north.page.locator(".turn")).to_contain_text("East’s turn")


def test_a_slow_server_says_so_and_the_page_keeps_its_socket(sit):
    game = dealt(*HANDS)
    north, sockets = sit(game), []
    north.draw()
    north.page.on("websocket", sockets.append)
    banner = north.page.get_by_text("The server is busy")
    with locked_elsewhere(game):
        north.button("draw").click()
        expect(banner).to_be_visible()
        # A page that wakes up waits for the server's next word, and is content with it.
        north.stop_time()
        banner.evaluate(HIDE_AND_WAKE)
        north.page.clock.run_for(round(SLOW_SECONDS * 1000))
        expect(banner).to_be_visible()
        north.page.clock.run_for(3000)
    expect(north.page.locator(".hand .card")).to_have_count(12)
    expect(banner).to_be_hidden()
    assert not sockets


@pytest.mark.slow
def test_a_seat_is_taken_back_after_closing_the_tab_or_changing_device(sit, new_page):
    game = dealt(*HANDS)
    north = sit(game)
    hand, phone = north.hand, north.page.context
    close_tab(north.page)
    page = phone.new_page()
    page.goto("/")
    page.locator(f'a[href="{game.path}"]').first.click()
    north = Seat(page)
    assert north.hand == hand

    laptop = accept(new_page("desktop"), north.link_from_menu("Move to another device"))
    assert laptop.hand == hand
    expect(page.locator("#notices")).to_contain_text("now on another device")
    expect(page.locator(".hand .card")).to_have_count(0)
    north.choose("Play here")
    expect(page.locator(".hand .card")).to_have_count(10)


def test_a_guest_is_still_in_the_seat_after_a_month(new_page):
    page = new_page()
    page.goto("/")
    page.locator('form[action="/play/computer/"] button').first.click()
    Seat(page)
    cookies = page.context.cookies()
    kept = [cookie for cookie in cookies if cookie["expires"] > time.time() + MONTH.total_seconds()]
    address = page.url
    page.context.close()
    Session.objects.update(expire_date=F("expire_date") - MONTH)

    later = new_page()
    later.context.add_cookies(kept)
    Seat(later, address).draw()


def test_a_player_whose_time_ran_out_is_told_on_return(sit):
    game = dealt(*HANDS, turn_seconds=30)
    east = sit(game, 1)
    expect(east.page.locator("#clock")).to_have_text(re.compile(r"0:[0-3]\d"))
    game.wait(seconds=31)
    expect(east.page.locator(".turn")).to_contain_text("Your turn")

    north = sit(game)
    expect(north.page.locator("#notices")).to_contain_text("Your time ran out on 1 turn")
    north.choose("I’m back")
    expect(north.page.locator("#notices .table-notice")).to_have_count(0)


def test_when_the_host_has_gone_someone_present_takes_over(sit):
    game = dealt(*HANDS)
    north, east = sit(game), sit(game, 1)
    north.page.context.close()
    wait_until(lambda: game.table.host_left_at, "the host to be missed")
    game.wait(seconds=11)
    east.choose("Scores and players")
    expect(east.page.locator(".people li", has_text="East")).to_contain_text("host")
    absent = east.page.locator(".people li", has_text="North")
    east.tap(absent.get_by_role("button", name="Let the computer sit in"))
    expect(east.page.locator(".turn")).to_contain_text("Your turn")
    east.draw()


@pytest.mark.slow
def test_a_blip_takes_no_seat_back_and_opening_the_page_does(sit, server):
    game = dealt(*HANDS)
    east = sit(game, 1)
    east.choose("Scores and players")
    east.choose("Let the computer sit in")
    notices = east.page.locator("#notices")
    expect(notices).to_contain_text("The computer is playing for you")
    server.stop()
    expect(east.page.locator("#live-offline")).to_be_visible()
    off_loop(game.move, "draw")
    server.start()
    expect(east.page.locator(".drawn")).to_have_text("●○○")
    assert game.scene.sitters[1].stand_in
    east.reload()
    expect(notices).to_contain_text("The computer played for you")
    expect(east.page.locator("#notes").get_by_text("East is back")).to_have_count(1)


def test_waking_the_device_takes_the_seat_back_on_a_socket_that_stayed_open(sit):
    east = sit(dealt(*HANDS), 1)
    east.choose("Scores and players")
    east.choose("Let the computer sit in")
    expect(east.page.locator("#notices")).to_contain_text("The computer is playing for you")
    east.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(east.page.locator("#notices")).to_contain_text("The computer played for you")


SCREEN_OFF = """() => {
  Object.defineProperty(document, "hidden", { value: true, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
  delete document.hidden;
}"""


def test_a_shared_device_covers_a_hand_with_no_network(sit):
    game, is_cut = on_one_device(*HANDS, stock="JH"), False
    both = sit(game)
    page = both.page

    def lose_messages_while_cut(socket):
        far = socket.connect_to_server()
        socket.on_message(lambda message: is_cut or far.send(message))

    page.route_web_socket(re.compile("/ws/"), lose_messages_while_cut)
    both.reload()
    for hide in (lambda: both.choose("Hide the hand"), lambda: page.evaluate(SCREEN_OFF)):
        is_cut = False
        both.choose("Show North’s hand")
        expect(page.locator("#hand-owner")).to_have_text("North’s hand")
        is_cut = True
        hide()
        assert not re.search(r"\b10D\b", page.content())
        expect(page.locator(".cover")).to_contain_text("Pass the device to North")

    # The server has not heard of the cover, and goes on sending the hand.
    off_loop(game.move, "draw")
    is_cut = False
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".drawn")).to_have_text("●○○")
    assert not re.search(r"\b10D\b", page.content())
    both.choose("Show North’s hand")
    expect(both.held("JH")).to_be_visible()


def test_a_shared_device_shows_no_hand_until_its_player_asks(sit):
    both = sit(on_one_device(*HANDS, stock="JH"))
    page = both.page
    expect(page.locator(".cover")).to_contain_text("Pass the device to North")
    assert not re.search(r"\b(10D|9S)\b", page.content())

    both.choose("Show North’s hand")
    expect(both.held("10D")).to_be_visible()
    both.draw()
    both.lay("5H 6H 7H")
    both.tap("play")
    expect(page.locator(".cover")).to_contain_text("Pass the device to East")
    assert not re.search(r"\b(10D|9S)\b", page.content())

    both.choose("Show East’s hand")
    expect(both.held("9S")).to_be_visible()
    both.choose("Hide the hand")
    expect(page.locator(".hand .card")).to_have_count(0)
