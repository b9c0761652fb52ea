"""The pages and controls that every area shares."""

from playwright.sync_api import expect

from games.accounts.guests import create_guest

PASSWORD = "seven of hearts"


def test_the_switch_changes_the_language_and_stays_on_the_page(page):
    fonts = []
    page.on("request", lambda request: request.resource_type == "font" and fonts.append(request))
    page.goto("/rules/")
    assert not fonts
    with page.expect_request("**/Vazirmatn*"):
        page.get_by_role("button", name="فارسی").click()
    expect(page.locator("html")).to_have_attribute("dir", "rtl")
    assert page.url.endswith("/rules/")


def test_the_rules_show_their_sources_only_when_asked(page):
    page.goto("/rules/")
    mark = page.locator(".source").first
    expect(mark).to_be_hidden()
    page.get_by_text("Where these rules come from").click()
    expect(mark).to_be_visible()


def test_a_guest_is_warned_before_signing_out(new_page):
    page = new_page(user=create_guest("East"))
    page.goto("/account/")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("cannot sign back in")
    page.get_by_role("button", name="Go back").click()
    expect(page.get_by_role("button", name="Sign out")).to_be_focused()
    page.keyboard.press("Enter")
    page.get_by_role("alertdialog").get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_attached()


def test_a_guest_signs_up_and_then_in_on_another_device(new_page):
    phone = new_page(user=create_guest("East"))
    phone.goto("/account/")
    phone.get_by_role("link", name="Make an account").click()
    phone.get_by_label("Username").fill("east")
    phone.get_by_label("Password", exact=True).fill(PASSWORD)
    phone.get_by_label("The same password again").fill(PASSWORD)
    phone.get_by_role("button", name="Make my account").click()
    expect(phone.get_by_text("Your account is ready")).to_be_visible()

    desktop = new_page("desktop")
    desktop.goto("/rules/")
    desktop.get_by_role("link", name="Sign in").click()
    desktop.get_by_label("Username").fill("east")
    desktop.get_by_label("Password").fill(PASSWORD)
    desktop.keyboard.press("Enter")
    expect(desktop.get_by_role("link", name="Your progress and account: East")).to_be_visible()
    assert desktop.url.endswith("/rules/")
