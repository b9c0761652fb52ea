"""The crowded table on a phone: bytes for a visit and a move, frames in a drag, taps in a turn."""

import math
import os
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import quantiles
from typing import Any
from urllib.parse import urljoin

import django
from playwright.sync_api import Browser, CDPSession, Page, expect, sync_playwright

from benchmarks.figures import Figure
from tests.support import chromium

MANAGE = [sys.executable, str(Path(__file__).resolve().parents[1] / "manage.py")]
SLOWDOWN = 4
DRAG_SECONDS = 6
TOUCHES_A_SECOND = 60
AT_REST = "() => Promise.allSettled(document.getAnimations().map((each) => each.finished))"
RECORD_FRAMES = """() => {
  const times = (window.frameTimes = []);
  const record = (time) => {
    times.push(time);
    if (times === frameTimes) requestAnimationFrame(record);
  };
  requestAnimationFrame(record);
}"""


class Traffic:
    """What crosses the network: responses with their headers, as sent, and socket messages."""

    def __init__(self, devtools: CDPSession) -> None:
        self.received = 0
        self.requests = 0
        self.largest_message = 0
        devtools.on("Network.loadingFinished", self._response)
        devtools.on("Network.webSocketFrameReceived", self._message)
        devtools.on("Network.requestWillBeSent", self._request)
        devtools.on("Network.webSocketFrameSent", self._request)
        devtools.send("Network.enable")

    def _response(self, event: dict[str, Any]) -> None:
        self.received += event["encodedDataLength"]

    def _message(self, event: dict[str, Any]) -> None:
        size = len(event["response"]["payloadData"].encode())
        self.received += size
        self.largest_message = max(self.largest_message, size)

    def _request(self, event: dict[str, Any]) -> None:
        is_heartbeat = '"ping"' in event.get("response", {}).get("payloadData", "")
        self.requests += not is_heartbeat


@contextmanager
def crowded_table() -> Iterator[str]:
    """Serve the sample data on a free port, and give the address of the crowded table's seat."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    command = [*MANAGE, "start", "--port", str(port)]
    environment = {**os.environ, "RUMMY_BOT_PAUSE": "0.1"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not any("Ctrl+C" in line for line in server.stdout or ()):
                raise RuntimeError("The server did not start.")
            samples = subprocess.check_output([*MANAGE, "demo"], text=True)
            yield f"http://127.0.0.1:{port}{re.findall(r'crowded: (.+)', samples)[0]}"
        finally:
            server.terminate()


def drag(page: Page, devtools: CDPSession, slowdown: int) -> tuple[list[float], float]:
    """Pick up the joker, which lights up most melds, and circle over them.

    Gives the gaps between frames, and the page's own CPU time for each touch event, in ms.
    """

    def cpu_seconds() -> float:
        metrics = devtools.send("Performance.getMetrics")["metrics"]
        return float(next(one["value"] for one in metrics if one["name"] == "TaskDuration"))

    def touch(kind: str, *points: tuple[float, float]) -> None:
        touches = [{"x": x, "y": y} for x, y in points]
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    page.evaluate(AT_REST)
    card = page.locator('.hand [data-card="JK"]').bounding_box()
    assert card
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    touch("touchStart", (card["x"] + 12, card["y"] + 20))
    page.evaluate(RECORD_FRAMES)
    touch("touchMove", (180, 490))
    moves, cpu_before, start = 0, cpu_seconds(), time.monotonic()
    while (passed := time.monotonic() - start) < DRAG_SECONDS:
        touch("touchMove", (180 + 140 * math.sin(passed * 3), 300 + 190 * math.cos(passed * 2)))
        moves += 1
        time.sleep(-(time.monotonic() - start) % (1 / TOUCHES_A_SECOND))
    cost = 1000 * (cpu_seconds() - cpu_before) / moves
    expect(page.locator(".drag-ghost")).to_be_visible()
    touch("touchCancel")
    times: list[float] = page.evaluate("frameTimes")
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    return [later - earlier for earlier, later in pairwise(times)], cost


def draw_once(page: Page) -> None:
    held = page.locator(".hand .card").count()
    page.locator('[data-action="draw"]').tap()
    expect(page.locator(".hand .card")).to_have_count(held + 1)


def finish_round(page: Page) -> None:
    """Draw or pass until the result, with every hand face up, arrives."""
    over = page.locator("#dismiss[data-unread]")
    move = page.locator(':is([data-action="draw"], [data-action="pass"]):not([aria-disabled])')
    while not over.count():
        over.or_(move).first.wait_for(state="attached")
        if move.count():
            move.dispatch_event("click")


def arrive(page: Page) -> None:
    page.locator("#live[data-online]").wait_for(state="attached")
    page.wait_for_load_state("networkidle")


def visit_twice(
    browser: Browser, address: str, language: str
) -> tuple[Page, CDPSession, Traffic, list[float]]:
    """Take the seat with an empty cache, leave, and come back. The last is the kB of each visit."""
    page = browser.new_page(
        viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True, locale=language
    )
    devtools = page.context.new_cdp_session(page)
    traffic = Traffic(devtools)
    page.goto(address)
    page.locator("[data-accept]").tap()
    arrive(page)
    first, table = traffic.received, page.url
    page.goto("about:blank")
    page.goto(table)
    arrive(page)
    return page, devtools, traffic, [first / 1000, (traffic.received - first) / 1000]


def run() -> list[Figure]:
    with crowded_table() as address:
        django.setup()
        from benchmarks.support import taps

        turns = taps.set_out()
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=chromium.find(playwright), args=["--disable-gpu"]
            )
            site = urljoin(address, "/").rstrip("/")
            counted = [taps.count(browser, site, turn) for turn in turns]
            return [*at_the_crowded_table(browser, address), *counted]


def at_the_crowded_table(browser: Browser, address: str) -> list[Figure]:
    page, _, _, persian = visit_twice(browser, address, "fa")
    page.close()
    page, devtools, traffic, english = visit_twice(browser, address, "en")
    requests = traffic.requests

    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    _, cost = drag(page, devtools, slowdown=1)
    gaps, _ = drag(page, devtools, SLOWDOWN)
    asked = traffic.requests - requests

    before = traffic.received
    draw_once(page)
    page.wait_for_timeout(500)
    move = traffic.received - before
    traffic.largest_message = 0
    finish_round(page)

    smooth = 100 * sum(gap < 25 for gap in gaps) / len(gaps)
    frames = f"{len(gaps)} frames; 95th percentile {quantiles(gaps, n=20)[-1]:.0f} ms"
    return [
        Figure("first visit", english[0], "kB", at_most=135),
        Figure("a later visit", english[1], "kB", at_most=20),
        Figure("first visit, in Persian", persian[0], "kB"),
        Figure("a later visit, in Persian", persian[1], "kB"),
        Figure("a move, for one seat", move / 1000, "kB", at_most=15),
        Figure("the move that ends a round", traffic.largest_message / 1000, "kB", at_most=15),
        Figure("frames under 25 ms apart in a drag", smooth, "%", at_least=95, note=frames),
        Figure("CPU time for a step of a drag, at full speed", cost, "ms"),
        Figure("requests made by that drag", asked, "", at_most=0),
    ]
