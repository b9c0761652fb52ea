"""One race: a few writes, each sent twice, all within a moment."""

import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from http.client import HTTPConnection
from urllib.parse import urlencode

from django.conf import settings

from benchmarks.faults.plan import Problem, Report
from benchmarks.races.audit import faults_in
from benchmarks.races.club import Club, Post
from benchmarks.support.server import PATIENCE, Server

# Every run begins with the writes that compete most closely. The seed chooses the rest.
RIVALS = [
    ("delete an account", "save a round"),
    ("import", "correct a match"),
    ("undo an import", "correct a match"),
    ("enter a result", "start a match"),
    ("delete a pad", "end a night", "remove a member"),
    ("import", "merge"),
    ("bring a pad in", "save a private round"),
    ("reseat a match", "merge"),
]
WRITES_A_RACE = 4
# The most seconds between a race's start and a write. Some races are tight, and some loose.
SPREADS = (0, 0.03, 0.2)
CSRF_SECRET = "r" * 32
LOG_SHOWN = 3000


def race_and_check(servers: Sequence[Server], races: int, seed: int) -> Report:
    report, chance = Report(), random.Random(seed)
    for number in range(races):
        club = Club(f"Club{number}")
        writes = club.writes()
        is_set = number < len(RIVALS)
        names = RIVALS[number] if is_set else chance.sample(list(writes), WRITES_A_RACE)
        where = f"race {number} ({', '.join(names)})"
        spread = 0 if is_set else chance.choice(SPREADS)
        plan = [(name, chance.choice(servers), chance.uniform(0, spread)) for name in [*names] * 2]
        seen = {server: len(server.log) for server in servers}
        with ThreadPoolExecutor(len(plan)) as threads:
            sent = [threads.submit(_send, writes[name], to, delay) for name, to, delay in plan]
        for (name, server, _delay), answer in zip(plan, sent, strict=True):
            report.counts[f"answers {(status := answer.result())}"] += 1
            if status >= HTTPStatus.INTERNAL_SERVER_ERROR:
                log = server.log[seen[server] :][-LOG_SHOWN:]
                report.problems.append(Problem("server error", where, f"{name}: {status}\n{log}"))
        report.problems += [Problem(kind, where, detail) for kind, detail in faults_in(club)]
        report.counts.update({"races": 1, "writes sent": len(plan)})
    return report


def _send(post: Post, server: Server, delay: float) -> int:
    headers = {
        "Cookie": f"{post.cookie}; {settings.CSRF_COOKIE_NAME}={CSRF_SECRET}",
        "X-CSRFToken": CSRF_SECRET,
        "Content-Type": "application/x-www-form-urlencoded",
    }
    time.sleep(delay)
    connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
    try:
        connection.request("POST", post.path, urlencode(post.data, doseq=True), headers)
        return connection.getresponse().status
    finally:
        connection.close()
