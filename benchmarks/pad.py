"""The scorepad on a slow phone: how soon a saved round shows, and what a long sheet costs."""

import datetime
import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import django
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.figures import Figure
from tests.support import chromium

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[1] / "manage.py")]
SLOWDOWN = 4
SHORT, LONG = 30, 300
REPEATS = 7
# From the tap on Save to the end of the first frame after it. No request is ever answered.
SAVE = """async () => {
  window.fetch = () => new Promise(() => {});
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const rows = () => document.querySelectorAll("tr[data-round]").length;
  const before = rows();
  document.querySelectorAll("#hands input").forEach((field, seat) => {
    field.value = seat === before % 4 ? 20 : 21;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
  await painted();
  const start = performance.now();
  document.querySelector("#save").click();
  await painted();
  return [performance.now() - start, rows() - before];
}"""
# From the start of the navigation to the end of the first frame that has the rounds.
NOTE_OPENING = """new MutationObserver((_, observer) => {
  if (!document.querySelector("tr[data-round]")) return;
  observer.disconnect();
  window.opened = new Promise((done) =>
    requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
}).observe(document, { childList: true, subtree: true })"""


@contextmanager
def serving() -> Iterator[str]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [*MANAGE, "start", "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not any("Ctrl+C" in line for line in server.stdout or ()):
                raise RuntimeError("The server did not start.")
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


def scoring_link(rounds: int) -> str:
    """To a pad of four, whose rounds are so close that it is still going."""
    from games.accounts.guests import create_guest, listed_player
    from games.accounts.links import link_for
    from games.engine.rules import Rules
    from games.engine.state import End
    from scorepad.pad.entries import Entry
    from scorepad.pad.hands import Hand
    from scorepad.pad.matches import open_pad
    from scorepad.pad.rounds import add_round

    keeper = create_guest()
    players = [listed_player(keeper, name) for name in ("North", "East", "South", "West")]
    match = open_pad(keeper, players, Rules(target=1000), datetime.date(2025, 3, 1))
    seats = list(match.seats.all())
    for number in range(rounds):
        hands = {seat.pk: Hand(8 if seat.number == number % 4 else 9) for seat in seats}
        add_round(keeper, match, Entry(hands, End.STOCK))
    return link_for(match, "score").path


def time_sheet(browser: Browser, address: str) -> tuple[float, float, int]:
    """The median ms to open it and to save a round, and how many of the saved rounds showed."""
    page = browser.new_page(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    page.add_init_script(NOTE_OPENING)
    page.goto(address)
    page.locator("[data-accept]").tap()
    page.locator("#opens-alone").wait_for()
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    openings = [_reopen(page) for _ in range(REPEATS)]
    saves = [page.evaluate(SAVE) for _ in range(REPEATS)]
    page.close()
    return median(openings), median(took for took, _ in saves), sum(shown for _, shown in saves)


def _reopen(page: Page) -> float:
    page.reload()
    page.locator("#live[data-online]").wait_for(state="attached")
    return float(page.evaluate("opened"))


def run() -> list[Figure]:
    os.environ["RUMMY_DAILY_CHORES"] = "0"
    with serving() as site:
        django.setup()
        links = [scoring_link(rounds) for rounds in (SHORT, LONG)]
        with sync_playwright() as playwright:
            path = chromium.find(playwright)
            browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
            short, long = (time_sheet(browser, site + link) for link in links)
            browser.close()
    shown = 100 * (short[2] + long[2]) / (2 * REPEATS)
    return [
        Figure("saved rounds that show with no answer", shown, "%", at_least=100),
        *(
            Figure(
                f"{what} a sheet of {LONG} rounds, against {SHORT}",
                long[part] / short[part],
                at_most=12,
                note=f"{long[part]:.0f} ms and {short[part]:.0f} ms",
            )
            for part, what in enumerate(("opening", "saving a round on"))
        ),
    ]
