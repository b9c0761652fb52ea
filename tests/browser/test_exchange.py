"""Importing, exporting and leaving, as an organiser does them."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from games.accounts.models import User
from scorepad.leagues.organising import create_league
from tests.scorepad.exchange.files import SHEETS, workbook
from tests.support.browser import off_loop, press

# An import in a process of its own, on a machine that may be busy.
LONG = 120_000


@pytest.fixture
def page(server, new_page):
    organiser = User.objects.create_user("centre", name="Centre", password="a long password")
    league = off_loop(create_league, "Club", organiser)
    page = new_page("phone", user=organiser)
    page.goto(f"/leagues/{league.slug}/exchange/")
    return page


def choose_file(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def preview_cells(page, cells):
    page.get_by_text("Or paste cells").click()
    page.locator("textarea").fill(cells)
    press(page, "Preview")


def leave_out(page, column):
    page.locator("#columns").get_by_label(column).select_option(label="Not needed")


def test_pasted_cells_are_asked_about_put_right_imported_and_undone(page):
    start = page.url
    preview_cells(
        page,
        "Date\tNorth\tEast\tKitty\n03/04/2025\t275\t40\t70\n05/04/2025\t90\t3O1\t130\n"
        "06/04/2025\t20\t160\t80",
    )
    page.get_by_label("3 Apr 2025").click()
    expect(page.locator("[data-summary]")).to_contain_text("row 3, column C (East): “3O1”")
    press(page, "Leave this row out (row 3)")
    expect(page.locator("[data-summary]")).to_contain_text("2 matches to add")
    leave_out(page, "Kitty")
    expect(page.locator("#names")).not_to_contain_text("Kitty")
    page.get_by_label("Lowest").click()
    expect(page.locator("#first-matches .first").first).to_contain_text("East")
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
    press(page, "Import")
    page.get_by_role("link", name="See the standings").click()
    expect(page.get_by_role("link", name="North").first).to_be_visible()

    page.goto(start)
    page.get_by_role("link", name="Undo").click()
    press(page, "Undo the import")
    expect(page.get_by_text("The import has been undone.")).to_be_visible()


@pytest.fixture
def preview(page):
    preview_cells(
        page,
        "Date\tNorth\tEast\tKitty\tBank\n2025-04-03\t275\t40\t70\t30\n2025-04-06\t20\t160\t80\t45",
    )
    expect(page.locator("#names")).to_contain_text("Kitty")
    return page


def test_a_control_works_from_the_moment_it_is_drawn(preview):
    preview.locator("#preview").evaluate(
        """(root) => root.addEventListener("htmx:afterSwap", () => queueMicrotask(() => {
            const select = [...root.querySelectorAll("#columns select")].at(-1);
            [...select.options].find((option) => option.text === "Not needed").selected = true;
            select.dispatchEvent(new Event("change", { bubbles: true }));
        }), { once: true })"""
    )
    leave_out(preview, "Kitty")
    expect(preview.locator("#names label")).to_have_text(["North", "East"])


@contextmanager
def answer_held_back(page):
    held = []
    page.route(page.url, lambda route: held.append(route), times=1)
    yield
    while not held:
        page.wait_for_timeout(20)
    held.pop().continue_()


def test_choices_made_while_the_file_is_read_again_all_count(preview):
    with answer_held_back(preview):
        leave_out(preview, "Kitty")
        leave_out(preview, "Bank")
        preview.get_by_label("Lowest").click()
    expect(preview.locator("#names label")).to_have_text(["North", "East"])
    expect(preview.locator("#first-matches .first").first).to_contain_text("East")
    press(preview, "Import")
    expect(preview.get_by_text("2 matches were added")).to_be_visible()


def test_what_is_being_typed_outlives_the_answer_to_an_earlier_choice(preview):
    preview.get_by_text("Edit the pasted cells").click()
    preview.locator("textarea").fill("Half an edit")
    preview.get_by_text("More settings").click()
    headings = preview.get_by_label("holds the headings")
    with answer_held_back(preview):
        leave_out(preview, "Kitty")
        headings.fill("9")
    expect(preview.locator("#names")).not_to_contain_text("Kitty")
    expect(preview.locator("textarea")).to_have_value("Half an edit")
    expect(headings).to_have_value("9")
    headings.blur()
    expect(preview.locator("[data-summary]")).to_contain_text("This cannot be imported yet")


@pytest.mark.slow
def test_a_workbook_becomes_seasons_and_the_league_moves_to_a_new_name(page):
    start = page.url
    header = ["Date", "North", "East"]
    spring = [header, *(["2025-03-19", 155, 7 * n % 150] for n in range(200))]
    choose_file(page, "club.xlsx", workbook(Spring=spring, Autumn=[header, ["2025-10-19", 5, 160]]))
    summary = page.locator("[data-summary]")
    expect(summary).to_contain_text("Several sheets hold scores", timeout=LONG)
    page.wait_for_load_state()
    page.get_by_label("Spring").check()
    expect(summary).to_contain_text("200 matches to add", timeout=LONG)
    page.get_by_label("Make a season of each sheet").check()
    expect(summary).to_contain_text("The season Spring", timeout=LONG)
    press(page, "Import")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text("200 matches were added")).to_be_visible(timeout=LONG)

    page.goto(start)
    with page.expect_download(timeout=LONG) as download:
        page.get_by_role("link", name="Download the league").click(timeout=LONG)
    page.goto("/restore/")
    choose_file(page, "club.zip", download.value.path().read_bytes())
    page.get_by_label("Name on this server").fill("Copy")
    press(page, "Restore")
    expect(page.get_by_role("heading", name="The league is here")).to_be_visible(timeout=LONG)


def test_a_dropped_file_is_previewed(page):
    dropped = page.evaluate_handle(
        """(bytes) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "scores.csv"));
            return transfer;
        }""",
        list((SHEETS / "title_and_total.csv").read_bytes()),
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    expect(page.locator("#names")).to_contain_text("Norteño")
    expect(page.locator("#left-out")).to_contain_text("It is a total, not a match.")


def test_the_last_organiser_takes_their_data_and_leaves(page):
    page.goto("/account/")
    page.get_by_text("Download or delete your data").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert '"username": "centre"' in download.value.path().read_text()
    page.get_by_role("link", name="Delete my account").click()
    page.get_by_label("Leave those leagues without an organiser").check()
    page.get_by_label("Your password").fill("a long password")
    press(page, "Delete my account")
    expect(page.get_by_text("Your account has been deleted.")).to_be_visible()
