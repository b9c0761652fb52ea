"""What an upload, too large or just small enough, does to the tables that are playing."""

import http.client
import os
import re
import time
from contextlib import closing, suppress
from pathlib import Path

import django

from benchmarks.figures import Figure
from benchmarks.support.background import tables_playing
from benchmarks.support.room import percentile
from benchmarks.support.server import EMBEDDED, PATIENCE, Server

TABLES, RATE, PAUSE = 4, 5, 3
HEAD = b'--x\r\nContent-Disposition: form-data; name="file"; filename="scores.csv"\r\n\r\n'
MEGABYTE = b"North,12,East,34,56\n" * 50_000
# Each upload's megabytes, and whether it declares them.
UPLOADS = {
    "nothing": (0, True),
    "200 MB": (200, True),
    "200 MB, undeclared": (200, False),
    "10 MB": (10, True),
}


def upload(server: Server, megabytes: int, declared: bool) -> str:
    parts = [HEAD, *[MEGABYTE] * megabytes, b"\r\n--x--\r\n"]
    # With a CSRF cookie, Django parses the form to look for its token.
    headers = {"Content-Type": "multipart/form-data; boundary=x", "Cookie": f"csrftoken={'a' * 32}"}
    if declared:
        headers["Content-Length"] = str(sum(map(len, parts)))
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    with closing(connection), suppress(ConnectionError):
        connection.request("POST", "/", iter(parts), headers)
        return f"answered {connection.getresponse().status}"
    return "cut off"


def peak_megabytes(server: Server) -> float:
    [kilobytes] = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())
    return int(kilobytes) * 1024 / 1e6


def run() -> list[Figure]:
    os.environ.update(EMBEDDED)
    django.setup()
    from benchmarks.support.seating import seat_club

    spans = {}
    with Server() as server, tables_playing(server.socket_url, seat_club(TABLES), RATE) as timings:
        time.sleep(PAUSE)
        before = server.megabytes
        for name, kind in UPLOADS.items():
            began, outcome = time.monotonic(), upload(server, *kind)
            time.sleep(PAUSE)
            spans[name] = began, time.monotonic(), outcome
        growth = peak_megabytes(server) - before
    stalls = [
        Figure(
            f"slowest move during an upload of {name}",
            percentile([t for t in timings if began < t.at + t.seconds and t.at < ended], 100),
            "ms",
            at_most=1000,
            note=outcome,
        )
        for name, (began, ended, outcome) in spans.items()
    ]
    return [*stalls, Figure("most memory that these uploads added", growth, "MB", at_most=100)]
