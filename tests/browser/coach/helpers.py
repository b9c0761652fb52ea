from playwright.sync_api import expect


def tap(page, *cards):
    for card in cards:
        page.locator(f'.board button[data-card="{card}"]').click()


def press(page, action):
    """Waits until the button can act, as a person would."""
    page.locator(f'.board-actions [data-action="{action}"]:not([aria-disabled])').click()


def new_meld(page, *cards):
    tap(page, *cards)
    page.locator(".new-place").click()


def expect_solved(page):
    expect(page.locator(".task.solved .task-text")).to_be_focused()


def assert_fits(page):
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
