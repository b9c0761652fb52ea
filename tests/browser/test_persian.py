"""Persian in a real browser: one table in two languages, direction, and the calendar."""

import datetime
import re

import jdatetime
import pytest
from playwright.sync_api import expect

from games.accounts.models import User
from scorepad.leagues.organising import create_league
from tests.browser.pad.helpers import open_sheet, pad_with
from tests.browser.table.seat import Seat, dealt
from tests.support.browser import assert_accessible, off_loop, press

# Where each of these pieces of an element's text is drawn, from the left.
LEFT_EDGES = """(element, pieces) => pieces.map((piece) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(piece));
  const range = new Range();
  const start = walker.currentNode.data.indexOf(piece);
  range.setStart(walker.currentNode, start);
  range.setEnd(walker.currentNode, start + piece.length);
  return range.getBoundingClientRect().left;
})"""
BOTH_WAYS = """async (days) => {
  const script = document.querySelector("script[src*='persian/dates']");
  const { fromPersian, toPersian } = await import(new URL("calendar.js", script.src));
  return days.map((iso) => [...Object.values(toPersian(iso)), fromPersian(toPersian(iso))]);
}"""


def assert_left_to_right(locator, *pieces):
    edges = locator.evaluate(LEFT_EDGES, list(pieces))
    assert edges == sorted(set(edges)), pieces


def choose_date(group, day, month, year):
    for label, text in (("سال", year), ("ماه", month), ("روز", day)):
        group.get_by_label(label, exact=True).select_option(label=text)


@pytest.fixture
def organiser(new_page):
    user = User.objects.create_user("centre", password="a long password")
    return new_page(language="fa", user=user), off_loop(create_league, "باشگاه", user)


@pytest.mark.slow
def test_two_people_at_one_table_read_their_own_languages(new_page):
    game = dealt("5H 6H 7H 9C 9D JC AS 2S KD QC", "2C 3D 4S 5C 6D 7S 8C 9H 10D JS", stock="KS 3C")
    seats, fonts = [], {"fa-IR": [], "en": []}
    for user, (language, requests) in zip(game.users, fonts.items(), strict=True):
        page = new_page(language=language, user=user)
        page.on("request", lambda request, requests=requests: requests.append(request.url))
        seats.append(Seat(page, game.path))
    north, east = seats
    expect(north.prompt).to_have_text("نوبت شماست. یک ورق بکشید.")
    expect(east.page.locator("#status")).to_contain_text("North’s turn")

    north.draw()
    north.lay("5H 6H 7H")
    north.tap("play")
    expect(north.page.locator("#strip")).to_contain_text("رو کرد")
    expect(east.page.locator("#strip")).to_contain_text("North played")
    expect(north.laid("5H")).to_have_attribute("aria-label", "۵ دل، تازه رو شده")
    edges = [north.spot(north.laid(card))[0] for card in ("5H", "6H", "7H")]
    assert edges == sorted(edges)
    assert_left_to_right(north.page.locator("#strip"), "5♥", "6♥", "7♥")

    north.choose("گپ")
    north.choose("دست‌مریزاد!")
    expect(east.page.locator("#chat li").last).to_contain_text("Well played!")

    # The server's own refusal, over the socket.
    north.choose("گپ")
    north.page.get_by_label("پیام", exact=True).fill("\u200c")
    north.choose("بفرست")
    expect(north.page.locator("#toasts")).to_contain_text("اول پیامتان را بنویسید.")

    assert any("Vazirmatn" in url for url in fonts["fa-IR"])
    assert not any("Vazirmatn" in url or "persian" in url for url in fonts["en"])

    east.choose("Menu")
    east.choose("فارسی")
    expect(east.prompt).to_have_text("نوبت شماست. یک ورق بکشید.")


def test_latin_names_keep_their_scores_and_sums_read_forwards(new_page):
    match = pad_with("4!, 6, 17")
    page = open_sheet(new_page, match, language="fa")
    page.goto(f"{match.get_absolute_url()}history/")
    line = page.locator("main li").first
    assert_left_to_right(line, "۱۷", "South", "۶", "East", "۴", "North")
    page.goto(f"/matches/{match.slug}/")
    assert_left_to_right(page.locator(".sum dd").nth(1), "۱۷", "−", "۴", "=", "۱۳")


def test_a_pad_is_dated_in_the_persian_calendar(new_page):
    match = pad_with()
    page = new_page(language="fa", user=match.created_by)
    page.goto(f"{match.get_absolute_url()}details/")
    date = page.get_by_role("group", name="تاریخ بازی")
    choose_date(date, "۳۱", "مهر", "۱۴۰۳")
    date.get_by_label("ماه", exact=True).select_option(label="تیر")
    expect(date.locator("option:checked")).to_have_text(["۳۱", "تیر", "۱۴۰۳"])
    # Esfand has no 31st, and a 30th only in a leap year.
    choose_date(date, "۳۱", "اسفند", "۱۴۰۳")
    page.reload()
    expect(date.locator("option:checked")).to_have_text(["۳۰", "اسفند", "۱۴۰۳"])
    assert_accessible(page)
    press(page, "ذخیره")
    expect(page.get_by_text("۳۰ اسفند ۱۴۰۳").first).to_be_visible()
    match.refresh_from_db()
    assert match.played_on == datetime.date(2025, 3, 20)


def test_a_refused_season_keeps_its_persian_dates(organiser):
    page, league = organiser
    page.goto(f"{league.get_absolute_url()}manage/seasons/new/")
    page.get_by_label("نام فصل").fill("بهار")
    first, last = (page.get_by_role("group", name=name) for name in ("روز اول", "روز آخر"))
    choose_date(first, "۱", "فروردین", "۱۴۰۴")
    choose_date(last, "۳۱", "خرداد", "۱۴۰۳")
    page.get_by_role("button", name="ذخیره").click()
    expect(page.get_by_role("alert")).to_contain_text("پایان فصل نمی‌تواند پیش از شروعش باشد.")
    last.get_by_label("سال").select_option(label="۱۴۰۴")
    page.get_by_role("button", name="ذخیره").click()
    expect(page.get_by_text("۱ فروردین ۱۴۰۴ تا ۳۱ خرداد ۱۴۰۴").first).to_be_visible()
    assert league.seasons.get().last_day == datetime.date(2025, 6, 21)


def test_a_date_that_htmx_draws_again_stays_persian_and_keeps_the_focus(organiser):
    page, league = organiser
    page.goto(f"{league.get_absolute_url()}exchange/")
    page.get_by_text("یا خانه‌ها را پیست کنید").click()
    page.locator("textarea").fill("شمال\tEast\n275\t40\n20\t160")
    page.get_by_role("button", name="پیش‌نمایش").click()
    year = page.get_by_label("سال", exact=True)
    year.focus()
    year.select_option(label="۱۴۰۰")
    expect(page.locator("input[type=date]")).to_have_attribute("value", re.compile("^202[12]-"))
    expect(year).to_have_value("1400")
    expect(year).to_be_focused()


def test_the_browser_and_the_server_agree_on_the_calendar(new_page):
    page = new_page(language="fa")
    page.goto("/account/sign-in/")
    march = [datetime.date(year, 3, day) for year in range(1940, 2100) for day in range(18, 24)]
    days = march + [datetime.date(2025, 1, 1) + datetime.timedelta(step) for step in range(366)]
    solar = [jdatetime.date.fromgregorian(date=day) for day in days]
    assert page.evaluate(BOTH_WAYS, [day.isoformat() for day in days]) == [
        [each.year, each.month, each.day, day.isoformat()]
        for each, day in zip(solar, days, strict=True)
    ]
