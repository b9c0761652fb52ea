"""Typing a round, and correcting the sheet."""

from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from scorepad.pad.models import Change
from tests.scorepad.pad.hand_cases import IMPOSSIBLE, READ, UNREADABLE
from tests.scorepad.pad.helpers import paper_cases
from tests.support.browser import assert_accessible, press

from .helpers import call, enter, expect_totals, fill, hands, open_sheet, pad_with


def test_the_browser_reads_hands_and_offers_endings_as_the_server_accepts_them(new_page):
    page = open_sheet(new_page, pad_with())
    read = call(page, "hands.js", "module.readHand(each[0])", READ)
    assert read == [{"value": value, "cards": cards.split()} for _, value, cards in READ]
    errors = call(page, "hands.js", "module.readHand(each[0]).error", UNREADABLE)
    for error, (_, cause) in zip(errors, UNREADABLE, strict=True):
        assert cause in error
    tables = call(page, "hands.js", "module.readHands(each[0].split(','))", IMPOSSIBLE)
    for table, (_, seat, cause) in zip(tables, IMPOSSIBLE, strict=True):
        assert [number for number, hand in enumerate(table) if hand.get("error")] == [seat]
        assert cause in table[seat]["error"]

    # Wherever the pad does not ask, its proposal must score what really happened.
    defaults = pad_with().rules.as_dict()
    rounds = [
        (each, defaults | record.get("rules", {}), points)
        for record, expected in paper_cases()
        for each, points in zip(record["rounds"], expected.get("points", []), strict=False)
    ]
    found = call(page, "endings.js", "module.endingsFor(each[0].left, each[1])", rounds)
    unasked = []
    for endings, (real, rules, points) in zip(found, rounds, strict=True):
        assert {"end": real["end"], "by": real.get("by")} in endings["possible"]
        if not endings["matters"]:
            unasked.append((real["left"], *endings["proposed"].values(), rules, points))
    scores = call(page, "../rules.js", "module.scoreRound(...each).points", unasked)
    assert len(scores) > 100
    assert scores == [case[-1] for case in unasked]


def test_cards_are_tapped_or_typed_and_outlive_a_reload_and_a_rotation(new_page):
    page = open_sheet(new_page, pad_with())
    page.get_by_label("Cards", exact=True).tap()
    for key in ("out", "K", "7", "9", "back", "2", "JK", "next"):
        page.locator(f"[data-key='{key}']").tap()
    hands(page).nth(2).fill(" q  ۳ ")
    page.set_viewport_size({"width": 740, "height": 360})
    page.reload()
    for seat, text in enumerate(["0", "K 7 2 JK", " q  ۳ "]):
        expect(hands(page).nth(seat)).to_have_value(text)
    expect(page.locator("#keypad")).to_be_visible()
    expect(page.locator("#preview")).to_have_text("North goes out: 44 + 13 + 25 = 82")
    page.locator("#save").dblclick()
    expect_totals(page, 82, 0, 0)
    expect(page.locator("tr[data-round]")).to_contain_text(["0 left"])

    enter(page, 9, 2, 7)
    press(page, "Correct round 2")
    hands(page).first.tap()
    for key in ("3", "5"):
        page.locator(f"[data-key='{key}']").tap()
    expect(hands(page).first).to_have_value("3 5")


def test_bad_input_is_refused_beside_its_field_and_the_rest_stays(new_page):
    match = pad_with()
    page = open_sheet(new_page, match)
    for texts, seat, cause in [
        (("7", "", "9"), 1, "East: Enter what is left"),
        (("0", "0", "9"), 1, "East: Only the one player who went out"),
        (("7", "8", "-9"), 2, "South: A hand cannot be worth less than 0."),
        (("jk", "jk", "jk 2"), 2, "South: There are too many of JK"),
    ]:
        enter(page, *texts)
        expect(page.locator("#entry .error:visible")).to_contain_text([cause])
        expect(hands(page).nth(seat)).to_have_attribute("aria-invalid", "true")
        expect(hands(page).nth(seat)).to_be_focused()
        assert [field.input_value() for field in hands(page).all()] == list(texts)
    fill(page, 6, 8, 9)
    press(page, "It ended another way")
    page.locator("#endings").get_by_label("North").check()
    press(page, "Save")
    expect(page.locator("#entry-errors")).to_have_text(
        "North: A knock needs 5 or less, and this hand has 6."
    )
    assert not match.rounds.exists()


def test_the_enter_key_keeps_a_round_but_does_not_skip_the_question(new_page):
    page = open_sheet(new_page, pad_with(), device="desktop")
    hands(page).first.focus()
    page.keyboard.type("0\n7\nk q j\n")
    expect_totals(page, 62, 0, 0)
    page.keyboard.type("4\n4\n9\n\n")
    expect(page.locator("#error-ending")).to_contain_text("Choose who knocked")
    page.keyboard.type(" \n")
    expect_totals(page, 62, 15, 0)


def test_anything_can_be_corrected(new_page):
    page = open_sheet(new_page, pad_with("1!,K 2", "21,1!", players=2))
    fill(page, 33)
    press(page, "Correct round 1")
    expect(hands(page).nth(1)).to_have_value("K 2")
    enter(page, 1, 200)
    expect(page.get_by_role("heading", name="North wins the match")).to_be_visible()
    expect(page.locator("tr.surplus")).to_contain_text("does not count")
    assert_accessible(page)
    press(page, "Undo: Round 1 corrected")
    expect_totals(page, 11, 20)
    expect(hands(page).first).to_have_value("33")

    press(page, "Correct round 2")
    press(page, "Insert a round before")
    enter(page, 0, 5)
    expect(page.locator("tr[data-round] .gain")).to_have_text(["+11", "+30", "+20"])
    press(page, "Correct round 1")
    press(page, "Delete")
    expect_totals(page, 30, 20)

    page.get_by_role("link", name="Players and order").click()
    page.get_by_label("In the place of North").fill("Centre")
    press(page, "Move North down")
    press(page, "Save the players")
    expect_totals(page, 20, 30)
    expect(page.locator("#entry").get_by_label("Centre")).to_have_value("33")

    for action, verdict in [("Finish early", "Centre wins"), ("Stop the match", "was stopped")]:
        press(page, action)
        page.locator("#confirm [value=yes]").click()
        expect(page.locator("#final h2")).to_contain_text(verdict)
        press(page, "Resume the match")
        expect_totals(page, 20, 30)
    page.get_by_text("History of changes").click()
    expect(page.locator("#history")).to_contain_text("Round 1 deleted")


def test_a_correction_that_was_left_open_says_so(new_page):
    page = open_sheet(new_page, pad_with("0,7,30"), timezone_id="Asia/Tehran")
    press(page, "Correct round 1")
    page.reload()
    expect(page.locator("#entry-title")).to_have_text("Round 2")
    press(page, "Correct round 1")
    fill(page, 0, 8)
    page.reload()
    expect(page.locator("#entry-left-over")).to_be_visible()
    expect(hands(page).nth(1)).to_have_value("8")
    press(page, "Discard it")
    expect(page.locator("#entry-title")).to_have_text("Round 2")

    made_at = Change.objects.get().made_at.astimezone(ZoneInfo("Asia/Tehran"))
    expect(page.locator("#history time")).to_contain_text(f"{made_at:%H:%M}")


def test_the_screen_is_kept_awake_where_the_browser_allows_it(new_page):
    match = pad_with()
    page = new_page(user=match.created_by, secure=True, service_workers="block")
    page.add_init_script("WakeLock.prototype.request = async (kind) => { window.held = kind; }")
    for address in ("", "tv/"):
        page.goto(match.get_absolute_url() + address)
        assert page.evaluate("window.held") == "screen"
