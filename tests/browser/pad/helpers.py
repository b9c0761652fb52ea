"""Using a score sheet in a browser."""

from playwright.sync_api import expect

from tests.scorepad.pad.helpers import new_pad
from tests.support.browser import off_loop, wait_online


def pad_with(*rounds, **options):
    return off_loop(new_pad, *rounds, **options)


def open_sheet(new_page, match, user=None, **options):
    page = new_page(user=user or match.created_by, **options)
    page.goto(match.get_absolute_url())
    wait_online(page)
    return page


def hands(page):
    return page.locator("#hands input")


def fill(page, *texts):
    for seat, text in enumerate(texts):
        hands(page).nth(seat).fill(str(text))


def enter(page, *texts):
    fill(page, *texts)
    page.locator("#save").click()


def wait_sent(page):
    """The sheet shows a change before the server has it."""
    expect(page.locator("#pad")).to_have_attribute("data-unsent", "0")


def wait_ready(page):
    """The service worker has all that it needs."""
    expect(page.locator("#opens-alone")).to_be_visible()


def call(page, module, body, cases):
    """Runs `body` on each case, with one of the pad's modules as `module`."""
    script = f"""async (cases) => {{
        const base = document.querySelector("script[src$='pad/sheet.js']").src;
        const module = await import(new URL("{module}", base));
        return cases.map((each) => {body});
    }}"""
    return page.evaluate(script, [list(case) for case in cases])


def expect_totals(page, *totals):
    expect(page.locator("[data-total]")).to_have_text([str(total) for total in totals])
