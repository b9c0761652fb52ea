"""What a flood of new tables, or of page loads, does to the tables that are already playing."""

import http.client
import os
import time
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import NamedTuple

import django
from django.urls import reverse
from django.utils.crypto import get_random_string

from benchmarks.figures import Figure
from benchmarks.support.background import between, tables_playing
from benchmarks.support.room import Timing, after, percentile
from benchmarks.support.server import EMBEDDED, PATIENCE, Server

TABLES, RATE, VISITORS, SECONDS = 10, 25, 100, 10

Visitor = Callable[[Server, Callable[[], bool]], Counter[int]]


class Flood(NamedTuple):
    statuses: Counter[int]
    began: float
    ended: float


def keep_asking(server: Server, stop: Callable[[], bool]) -> Counter[int]:
    """Ask for game after game against the computer, each as a new guest. Counts the statuses."""
    token = get_random_string(32)
    headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token, "HX-Request": "true"}
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    statuses: Counter[int] = Counter()
    while not stop():
        connection.request("POST", reverse("live:quick"), headers=headers)
        with connection.getresponse() as response:
            response.read()
            statuses[response.status] += 1
        time.sleep(1)
    return statuses


def keep_loading(server: Server, stop: Callable[[], bool]) -> Counter[int]:
    """Load the new-table page again as soon as it has come. Counts the statuses."""
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    statuses: Counter[int] = Counter()
    while not stop():
        connection.request("GET", reverse("live:new"))
        with connection.getresponse() as response:
            response.read()
            statuses[response.status] += 1
    return statuses


def flood(server: Server, visitor: Visitor) -> Flood:
    began, stop = time.monotonic(), after(SECONDS)
    with ThreadPoolExecutor(VISITORS) as threads:
        visits = [threads.submit(visitor, server, stop) for _ in range(VISITORS)]
    return Flood(sum((each.result() for each in visits), Counter[int]()), began, time.monotonic())


def wait_during(flood: Flood, doing: str, timings: Sequence[Timing]) -> Figure:
    during = between(timings, flood.began, flood.ended)
    return Figure(
        f"p99 at running tables while {VISITORS} visitors keep {doing}",
        percentile(during, 99),
        "ms",
        note=f"median {percentile(during, 50):.0f} ms; {len(during)} moves, none failed",
    )


def run() -> list[Figure]:
    os.environ.update(EMBEDDED)
    django.setup()
    from benchmarks.support.seating import seat_club

    with Server() as server, tables_playing(server.socket_url, seat_club(TABLES), RATE) as timings:
        opening, loading = flood(server, keep_asking), flood(server, keep_loading)
    statuses = opening.statuses + loading.statuses
    opened, loaded = statuses.pop(HTTPStatus.FOUND, 0), statuses.pop(HTTPStatus.OK, 0)
    refused = statuses.pop(HTTPStatus.CONFLICT, 0) + statuses.pop(HTTPStatus.TOO_MANY_REQUESTS, 0)
    return [
        wait_during(opening, "opening new ones", timings),
        wait_during(loading, "loading a page", timings),
        Figure(
            "errors shown to those visitors",
            statuses.total(),
            "",
            at_most=0,
            note=f"{opened} tables opened, {refused} refused; {loaded} pages loaded",
        ),
    ]
