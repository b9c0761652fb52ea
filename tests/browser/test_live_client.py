"""The live-page client against a scripted socket, with the page's clock under control."""

import json

import pytest
from django.conf import settings
from django.contrib.staticfiles import finders
from django.template import engines
from playwright.sync_api import expect

PAGE = """{% extends "base.html" %}{% load share %}{% block content %}
{{ region|safe }}{% share "/j/abc/" "Link" %}
{% include "web/live.html" with path="/ws/scripted/" version=5 %}
{% endblock %}"""
REGION = """<section id="region">
  <p id="score">%s</p>
  <form data-send="rename"><input id="name" name="name" aria-label="Name" value="North">
    <input id="tick" name="tick" type="checkbox" aria-label="Tick"><button>Rename</button></form>
  <button data-send="kick" data-values='{"seat": 2}' data-confirm="Sure?">Kick</button>
  <details id="more"><summary>More</summary>Detail</details>
  <p id="kept" data-keep>%s</p>
  <button data-open="sheet">Open</button>
  <dialog id="sheet" class="sheet">%s<button data-close>Close</button></dialog>
</section>"""
SECOND = 1000


def region(text):
    return REGION % ((text,) * 3)


def serve_static(route):
    """Chromium takes a scripted page for a public one, which may not load from loopback."""
    route.fulfill(path=finders.find(route.request.url.partition(settings.STATIC_URL)[2]))


class Script:
    """Plays the server: answers pings, and records loads, sockets and other messages."""

    def __init__(self, page, html):
        self.page, self.html = page, html
        self.loads, self.sockets, self.messages, self.pings = 0, [], [], []
        self.answering = True

    def serve(self, route):
        self.loads += 1
        policy = {"Content-Security-Policy": "default-src 'self'; img-src 'self' data:"}
        route.fulfill(body=self.html, content_type="text/html", headers=policy)

    def accept(self, socket):
        self.sockets.append(socket)
        socket.on_message(lambda text: self.hear(json.loads(text)))

    def hear(self, message):
        if message["action"] != "ping":
            self.messages.append(message)
            return
        self.pings.append(message["version"])
        if self.answering:
            self.send("", message["version"])

    def send(self, html, version=6, release=settings.RUMMY_RELEASE):
        stamp = f'<div id="live-version" data-version="{version}" data-release="{release}"></div>'
        self.sockets[-1].send(stamp + html)

    def until(self, condition):
        """Each turn round the browser lets Playwright deliver what is pending."""
        for _ in range(2000):
            if condition():
                return
            self.page.wait_for_timeout(10)
        pytest.fail("The scripted server waited in vain")

    def settle(self):
        """Return once the page has read all that was sent to it."""
        self.send('<div id="live-notice">Settled</div>', version=0)
        expect(self.page.get_by_text("Settled")).to_be_visible()


@pytest.fixture
def page(new_page):
    # The browser itself fetches the tab's icon, so that request does not pass the routes below.
    return new_page(allow=[r"img/icon\.svg"])


@pytest.fixture
def script(page, rf):
    html = engines["django"].from_string(PAGE).render({"region": region("five")}, rf.get("/"))
    scripted = Script(page, html)
    page.route("**/scripted/", scripted.serve)
    page.route("**/static/**", serve_static)
    page.route_web_socket("**/ws/scripted/", scripted.accept)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto("/scripted/")
    scripted.until(lambda: scripted.pings == [5])
    yield scripted
    # Closing a browser while one of these handlers is running can hang Playwright.
    page.unroute_all(behavior="ignoreErrors")


def test_an_update_leaves_alone_what_the_person_is_doing(page, script):
    page.get_by_text("More").click()
    page.get_by_label("Tick").check()
    page.get_by_label("Name").fill("Sou")
    script.send(region("six") + '<p id="unknown">Stray</p>')
    expect(page.locator("#score")).to_have_text("six")
    page.keyboard.type("th")
    expect(page.get_by_label("Name")).to_have_value("South")
    expect(page.get_by_label("Tick")).to_be_checked()
    expect(page.get_by_text("Detail")).to_be_visible()
    expect(page.locator("#kept")).to_have_text("five")
    expect(page.get_by_text("Stray")).to_have_count(0)

    page.get_by_role("button", name="Open").click()
    script.send('<div id="live-notice">Not your turn.</div>')
    script.send(region("seven"), version=7)
    expect(page.locator("dialog:modal")).to_contain_text("seven")
    expect(page.locator("dialog:modal .toast")).to_have_text("Not your turn.")


def test_an_untouched_field_follows_the_server_and_an_old_frame_is_ignored(page, script):
    script.send(region("seven").replace("North", "West"), version=7)
    script.send(region("six"), version=6)
    script.settle()
    expect(page.locator("#score")).to_have_text("seven")
    expect(page.get_by_label("Name")).to_have_value("West")
    page.clock.run_for(10 * SECOND)
    script.until(lambda: script.pings == [5, 7])


def test_forms_and_buttons_are_sent_once_and_never_queued(page, script):
    script.send(region("six"))
    page.get_by_role("button", name="Rename").click()
    page.get_by_role("button", name="Kick").click()
    page.locator("#confirm [value=yes]").click()
    script.until(lambda: len(script.messages) == 2)

    script.sockets[0].close(code=1000)
    expect(page.locator("#live[data-online]")).to_have_count(0)
    page.get_by_role("button", name="Rename").click()
    expect(page.get_by_text("Not sent")).to_be_visible()
    page.clock.run_for(SECOND // 2)
    script.until(lambda: len(script.pings) == 2)
    assert script.messages == [{"action": "rename", "name": "North"}, {"action": "kick", "seat": 2}]


def test_a_dead_socket_is_replaced_soon_after_waking(page, script):
    script.settle()
    script.answering = False
    page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    script.until(lambda: len(script.pings) == 2)
    script.answering = True
    page.clock.run_for(2 * SECOND)
    script.until(lambda: len(script.pings) == 3)
    script.send(region("six"))
    expect(page.locator("#score")).to_have_text("six")
    page.clock.run_for(4 * SECOND)
    expect(page.locator("#live-offline")).to_be_hidden()
    assert len(script.sockets) == 2


def test_no_socket_is_tried_until_the_server_answers(page, script):
    probes = []
    page.route("**/js/socket.js", lambda route: (route.abort(), probes.append(route)), times=3)
    script.sockets[0].close(code=1001)
    script.until(lambda: page.clock.run_for(SECOND // 10) or len(script.sockets) == 2)
    assert len(probes) == 3


def test_waking_leaves_a_connecting_socket_alone(page, script):
    page.evaluate("""() => {
      window.made = [];
      window.WebSocket = class extends EventTarget {
        static OPEN = 1;
        readyState = 0;
        constructor() { super(); made.push(this); }
        close() { this.readyState = 3; }
      };
    }""")
    script.sockets[0].close(code=1001)
    script.until(lambda: page.clock.run_for(SECOND // 10) or page.evaluate("made.length"))
    page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("made.map((socket) => socket.readyState)") == [0]
    page.clock.run_for(8 * SECOND)
    assert page.evaluate("made[0].readyState") == 3


def test_a_new_release_reloads_the_page_but_not_for_ever(page, script):
    script.send("", release="newer")
    script.settle()
    page.clock.run_for(SECOND)
    script.until(lambda: len(script.pings) == 2)
    script.send(region("six"), release="newer")
    expect(page.locator("#score")).to_have_text("six")
    assert script.loads == 2


def test_lost_access_reloads_the_page(page, script):
    script.sockets[0].close(code=4403)
    expect(page.locator("#live[data-online]")).to_have_count(0)
    page.clock.run_for(SECOND)
    script.until(lambda: len(script.pings) == 2)
    assert script.loads == 2


def test_a_redirect_is_followed(page, script):
    script.send('<div id="live-redirect" data-url="/rules/"></div>')
    expect(page.get_by_role("heading", level=1)).to_contain_text("How to play")


def test_a_link_is_copied_over_plain_http(page, script):
    assert page.evaluate("() => navigator.clipboard") is None
    page.get_by_role("button", name="Copy the link").click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    page.get_by_label("Name").clear()
    page.keyboard.press("Control+V")
    expect(page.get_by_label("Name")).to_have_value("http://testserver/j/abc/")
