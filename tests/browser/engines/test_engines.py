"""The three main uses, in WebKit and in Firefox. Any script error fails the test."""

import os
import socket

import pytest
from django.conf import settings
from selenium.common import exceptions
from selenium.webdriver.support.wait import WebDriverWait

from games.engine.rules import Rules
from tests.scorepad.pad.helpers import totals
from tests.support.browser import PATIENCE_MS, off_loop, session_key
from tests.support.leagues import Club, march
from tests.support.tables import Game, stacked

from . import drivers

pytestmark = pytest.mark.slow

WATCHED = {"DJANGO_SETTINGS_MODULE": "tests.browser.engines.settings"}
NOT_YET = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)


class Phone:
    """Each step waits until it can be taken."""

    def __init__(self, driver, server):
        self.driver, self.server = driver, server
        self.until = WebDriverWait(driver, PATIENCE_MS / 1000, 0.1, NOT_YET).until

    def open(self, path, user):
        self.driver.get(f"{self.server.local_url}/rules/")
        cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_key(user), "path": "/"}
        self.driver.add_cookie(cookie)
        self.driver.get(self.server.local_url + path)

    def shown(self, selector):
        found = self.driver.find_elements("css selector", selector)
        return [element for element in found if element.is_displayed()]

    def tap(self, selector):
        """Again if the page took it for the second half of a double tap, and noted none."""
        last_tap = "return sessionStorage.getItem('rummy:tap')"

        def tapped(_):
            if self.driver.execute_script("return document.getAnimations().length"):
                return False
            before = self.driver.execute_script(last_tap)
            for element in self.shown(selector)[:1]:
                element.click()
            return self.driver.execute_script(last_tap) != before

        self.until(tapped, selector)

    def fill(self, selector, *texts):
        fields = self.until(lambda _: self.shown(selector), selector)
        for field, text in zip(fields, texts, strict=False):
            field.send_keys(text)

    def sees(self, selector, *texts):
        def matches(_):
            found = [element.text for element in self.shown(selector)]
            return found == list(texts) if texts else found

        self.until(matches, f"{selector}: {texts}")

    def wait_online(self):
        self.until(lambda driver: driver.find_elements("css selector", "#live[data-online]"))

    def look(self, name):
        """The page does not scroll sideways. SHOTS names a folder to keep its picture in."""
        if folder := os.environ.get("SHOTS"):
            self.driver.save_screenshot(f"{folder}/{self.driver.name}-{name}.png")
        widths = "const page = document.documentElement; return [page.scrollWidth, innerWidth]"
        page, window = self.driver.execute_script(widths)
        assert page <= window == drivers.WIDTH

    def take_errors(self):
        script = "const { errors } = sessionStorage; sessionStorage.clear(); return errors"
        return self.driver.execute_script(script)


@pytest.fixture(params=[drivers.webkit, drivers.firefox])
def phone(request, server, tmp_path, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    # The browser's proxy is a port that refuses everything.
    with socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        with request.param(tmp_path, dead_end.getsockname()[1]) as driver:
            phone = Phone(driver, server.restart(**WATCHED))
            yield phone
            print("The page last said:", driver.find_element("css selector", "body").text)
            print("Script errors:", phone.take_errors())


def play_a_round(phone):
    deal = stacked("5H 6H 7H 8H 9H", "KC KD QH AS JK", stock="10H")
    game = off_loop(lambda: Game(rules=Rules(hand_size=5)).start(deal))
    phone.open(game.path, game.host)
    phone.wait_online()
    phone.server.stop()
    phone.sees("#live-offline")
    phone.server.start(**WATCHED)
    phone.wait_online()
    phone.tap('[data-action="draw"]')
    phone.sees('.hand [data-card="10H"]')
    for card in (f'.hand [data-card="{rank}H"]' for rank in range(10, 4, -1)):
        phone.tap(card)
        phone.sees(f'{card}[aria-pressed="true"]')
    phone.tap('.board-held [data-action="new"]')
    phone.sees('.meld[data-verdict="valid"]')
    phone.look("table")
    phone.tap('[data-action="play"]')
    phone.sees("#result[open]")
    phone.look("result")
    assert off_loop(lambda: game.match.rounds.count()) == 1


def keep_a_pad_without_the_server(phone, user):
    phone.open("/pad/", user)
    phone.sees("#opens-alone")
    assert not phone.take_errors()
    phone.server.stop()
    phone.driver.get(f"{phone.server.local_url}/leagues/")
    phone.tap(".mishap .primary")
    phone.sees("#start[data-shell]")
    phone.until(lambda driver: driver.execute_script("return document.readyState") == "complete")
    phone.fill(".name-row input", "North", "East")
    phone.tap("#start .primary")
    phone.fill("#hands input", "0", "K 7")
    phone.tap("#save")
    phone.sees("[data-total]", "42", "0")
    # Firefox's driver refreshes past the service worker, as Shift and reload would.
    phone.driver.get(phone.driver.current_url)
    phone.sees("[data-total]", "42", "0")
    phone.sees("#not-sent-count", "2 changes are not sent yet")
    phone.look("pad")
    phone.server.start(**WATCHED)
    phone.sees('#pad[data-unsent="0"]')
    phone.wait_online()
    assert off_loop(lambda: totals(user.created_matches.get(kind="paper"))) == [42, 0]


def open_a_league(phone, club):
    off_loop(club.result, march(1), North=30, East=20)
    phone.open(club.url("standings", season="all"), club.organiser)
    phone.wait_online()
    phone.sees("tbody .who", "North", "East")
    for day in (2, 3):
        off_loop(club.result, march(day), North=10, East=90)
    # A result stored by this process reaches the page with its next heartbeat.
    phone.sees("tbody .who", "East", "North")
    phone.look("league")
    phone.open(club.url("post", season="all", language="fa"), club.organiser)
    phone.sees("#post-picture")
    phone.look("post")


# One test, as starting a browser and its server takes longer than the three together.
def test_a_round_a_pad_and_a_league(phone):
    club = off_loop(Club)
    play_a_round(phone)
    keep_a_pad_without_the_server(phone, club.organiser)
    open_a_league(phone, club)
    assert not phone.take_errors()

    phone.driver.execute_script(
        "document.head.append(Object.assign(document.createElement('script'), { src: '/no.js' }))"
    )
    assert "/no.js" in phone.until(lambda _: phone.take_errors(), "an error to be noticed")
