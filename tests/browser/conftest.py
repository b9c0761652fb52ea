"""A real Chromium against the real server."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium
from tests.support.browser import PATIENCE_MS, sign_in, watch
from tests.support.server import HOST

DEVICES = {
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1440, "height": 900}},
}


@pytest.fixture(scope="session")
def launching():
    """How Chromium is started. `browser` fills in its path."""
    # No other name resolves, so nothing that a page or the browser asks for leaves the machine.
    names = f"MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    return {"args": [f"--host-resolver-rules={names}", "--no-proxy-server", "--disable-gpu"]}


@pytest.fixture(scope="session")
def browser(launching):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        path = chromium.find(playwright)
        if path is None:
            pytest.fail(f"{chromium.MISSING} scripts/test installs one.", pytrace=False)
        launching["executable_path"] = path
        launched = playwright.chromium.launch(**launching)
        yield launched
        launched.close()


@pytest.fixture
def new_page(browser, server):
    """Make a page on a device of its own: `new_page("desktop", language="fa", user=north)`.

    `page.goto("/play/")` goes over plain HTTP, as on a home network; `secure=True` uses
    127.0.0.1, where service workers and the clipboard exist. The test fails on a script error,
    a CSP violation, a missing static file or a 5xx, unless a pattern in `allow` matches it.
    Other keywords go to Playwright's `new_context`: a test of motion asks for
    `reduced_motion="no-preference"`.
    """
    contexts, problems = [], []

    def make(
        device="phone", *, language="en", scheme="light", user=None, secure=False, allow=(), **more
    ):
        options = {
            **DEVICES[device],
            "base_url": server.local_url if secure else server.url,
            "locale": language,
            "color_scheme": scheme,
            "timezone_id": "UTC",
            "reduced_motion": "reduce",
        }
        context = browser.new_context(**{**options, **more})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        watch(context, problems, allow)
        page = context.new_page()
        if user is not None:
            sign_in(page, user)
        return page

    yield make
    found = list(problems)
    for context in contexts:
        context.close()
    assert not found, "\n".join(found)


@pytest.fixture
def page(new_page):
    """A phone, in English, signed in as nobody."""
    return new_page()
