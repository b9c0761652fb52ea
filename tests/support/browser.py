"""Helpers for browser tests."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from django.conf import settings
from django.db import connections
from django.test import Client
from playwright.sync_api import Error, expect

from tests.support import axe
from tests.support.server import HOST, wait_until

PATIENCE_MS = 30_000
# Refusals and lost connections are things that tests bring about on purpose.
EXPECTED = re.compile(
    r"status of 4\d\d|Status Error Code 4\d\d|WebSocket connection to|htmx:(send|afterRequest|ws)"
    r"|net::ERR_(INTERNET_DISCONNECTED|CONNECTION_|EMPTY_RESPONSE|FAILED|ABORTED|NETWORK_CHANGED)"
)


def watch(context, problems, allow):
    """Add to `problems` whatever goes wrong in any tab. Chromium logs CSP violations as errors."""

    def note(text):
        if not any(re.search(pattern, text) for pattern in allow):
            problems.append(text)

    def on_console(message):
        if message.type == "error" and not EXPECTED.search(message.text):
            note(f"console: {message.text} ({message.location.get('url')})")

    def on_response(response):
        if response.status >= 500 or (response.status >= 400 and "/static/" in response.url):
            note(f"status of {response.status}: {response.url}")

    context.on("console", on_console)
    context.on("response", on_response)
    context.on("weberror", lambda event: note(f"uncaught: {event.error.stack or event.error}"))


def set_cookie(context, name, value):
    cookie = {"name": name, "value": value, "path": "/"}
    context.add_cookies([{**cookie, "domain": domain} for domain in (HOST, "127.0.0.1")])


def session_key(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key


def sign_in(page, user):
    """Make the page's browser this User's, from its next request on."""
    set_cookie(page.context, settings.SESSION_COOKIE_NAME, session_key(user))


def press(page, name):
    """Press a button once the page's scripts have run, and wait for those of the next page."""
    page.wait_for_load_state()
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_load_state()


def close_tab(page):
    """Chromium forgets to close a tab that is reloading, and `page.close()` then waits for ever."""

    def is_gone():
        # Only this form of closing returns at once. It raises if the tab has just gone.
        with suppress(Error):
            page.close(run_before_unload=True)
        return page.is_closed()

    wait_until(is_gone, "the tab to close")


def wait_online(page):
    """A live page sends nothing until its socket is open."""
    expect(page.locator("#live[data-online]")).to_be_attached()


def assert_accessible(page):
    """axe finds nothing. For a state that tests/browser/access does not reach."""
    page.evaluate(axe.SCRIPT)
    found = axe.violations(page)
    assert not found, "\n".join([page.url, *found])


def off_loop(function, *args, **kwargs):
    """Call code that uses async_to_sync, which refuses to run in Playwright's thread."""

    def call():
        try:
            return function(*args, **kwargs)
        finally:
            connections.close_all()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(call).result()
