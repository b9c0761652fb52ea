import struct

from playwright.sync_api import expect

from tests.support.browser import off_loop, press
from tests.support.leagues import Club

# Headless Chromium has no share sheet. Every text that is drawn is noted with where it ends up.
SPIES = """
navigator.canShare = () => window.isSecureContext;
navigator.share = async ({ text, files }) => { window.shared = text ?? files[0].type; };
window.drawn = {};
const fillText = CanvasRenderingContext2D.prototype.fillText;
CanvasRenderingContext2D.prototype.fillText = function (text, x, y, most) {
  const width = Math.min(most, this.measureText(text).width);
  const leftwards = (this.textAlign === "end") === (this.direction === "ltr");
  const left = x - (this.textAlign === "center" ? width / 2 : leftwards ? width : 0);
  drawn[text.replace(/[\\u2068\\u2069]/g, "")] = [left, left + width];
  fillText.call(this, text, x, y, most);
};
"""
LONG = "W" * 40


def test_a_result_is_drawn_and_then_shared_or_downloaded(new_page):
    club = off_loop(Club)
    match = off_loop(club.result, **{LONG: 160, "شمال": 40}).match
    phone = new_page(user=club.organiser, secure=True, service_workers="block")
    phone.add_init_script(SPIES)
    phone.goto(match.get_absolute_url())
    phone.get_by_role("link", name="Share the result").click()
    press(phone, "Share the picture")
    assert phone.evaluate("window.shared") == "image/png"
    press(phone, "Share the text")
    assert f"1. {LONG}: 160" in phone.evaluate("window.shared")
    drawn = phone.evaluate("drawn")
    assert 0 < drawn[LONG][0] < drawn[LONG][1] < drawn["160"][0] < drawn["160"][1] < 1080

    plain_http = new_page(user=club.organiser)
    plain_http.add_init_script(SPIES)
    plain_http.goto(f"/matches/{match.slug}/post/?language=fa")
    with plain_http.expect_download() as download:
        plain_http.get_by_role("link", name="Download the picture").click()
    png = download.value.path().read_bytes()
    assert (png[1:4], struct.unpack(">I", png[16:20])) == (b"PNG", (1080,))
    expect(plain_http.locator("#share-picture")).to_be_hidden()
    drawn = plain_http.evaluate("drawn")
    assert 0 < drawn["۱۶۰"][0] < drawn["۱۶۰"][1] < drawn[LONG][0] < drawn[LONG][1] < 1080
