"""What a flood of new tables does to the tables that are already playing."""

import http.client
import os
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus

import django
from django.urls import reverse
from django.utils.crypto import get_random_string

from benchmarks.figures import Figure
from benchmarks.support.background import between, tables_playing
from benchmarks.support.room import after, percentile
from benchmarks.support.server import EMBEDDED, PATIENCE, Server

TABLES, RATE, NEWCOMERS, SECONDS = 10, 25, 100, 10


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


def run() -> list[Figure]:
    os.environ.update(EMBEDDED)
    django.setup()
    from benchmarks.support.seating import seat_club

    with (
        Server() as server,
        tables_playing(server.socket_url, seat_club(TABLES), RATE) as timings,
        ThreadPoolExecutor(NEWCOMERS) as threads,
    ):
        began, stop = time.monotonic(), after(SECONDS)
        asking = [threads.submit(keep_asking, server, stop) for _ in range(NEWCOMERS)]
        statuses = sum((each.result() for each in asking), Counter[int]())
        ended = time.monotonic()
    during = between(timings, began, ended)
    opened = statuses.pop(HTTPStatus.FOUND, 0)
    refused = statuses.pop(HTTPStatus.CONFLICT, 0) + statuses.pop(HTTPStatus.TOO_MANY_REQUESTS, 0)
    return [
        Figure(
            f"p99 at running tables while {NEWCOMERS} visitors keep opening new ones",
            percentile(during, 99),
            "ms",
            note=f"median {percentile(during, 50):.0f} ms; {len(during)} moves, none failed",
        ),
        Figure(
            "errors shown to those visitors",
            statuses.total(),
            "",
            at_most=0,
            note=f"{opened} tables opened, {refused} refused",
        ),
    ]
