"""Moves at other tables, while hints and solver requests keep the coach's queue full."""

import os
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlencode

import django
from django.core.management import call_command

from benchmarks.figures import Figure
from benchmarks.support.background import between, tables_playing
from benchmarks.support.room import percentile
from benchmarks.support.server import PATIENCE, Server

TABLES, MOVES_A_SECOND = 20, 10
# Together they outnumber the places in the queue.
SOLVER_USERS, HINT_USERS = 18, 4
# Idle and loaded spells alternate, so that a machine that slows down slows both.
SPELLS, SPELL_SECONDS = 4, 8
# As often as the rate limit allows a person to ask.
SECONDS_BETWEEN_ASKS = 2
SECONDS_TO_ARRIVE = 4
# One of the slowest positions met in play: a full table, and a hand that nearly goes out.
SLOW_POSITION = {
    "table": "3C 3D 3H 3S / 10C 10D 10H 10S / QC QD QH QS / 4C 4D JK=4H 4S / 8C 8D 8H 8S"
    " / AD 2D 3D 4D 5D 6D 7D 8D 9D 10D JD QD KD / KC KD KH KS / 9C 9D 9H 9S / JC JD JH JS"
    " / 4H 5H 6H 7H 8H 9H 10H JH QH KH / AC AD AH AS",
    "hand": "6S KS 2H 5S 4C 2D 10S 8S 10C 6S JS JC QC",
}
CSRF_TOKEN = "a" * 32


class Ask(NamedTuple):
    method: str
    path: str
    cookie: str


def run() -> list[Figure]:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rummy_site.settings")
    django.setup()
    call_command("migrate", verbosity=0)
    from benchmarks.support.seating import seat_club

    addresses = seat_club(TABLES)
    asks = [Ask("GET", f"/learn/solver/?{urlencode(SLOW_POSITION)}", "")] * SOLVER_USERS
    asks += [_player_who_wants_hints() for _ in range(HINT_USERS)]
    answers: Counter[str] = Counter()
    idle_spells, loaded_spells = [], []
    with (
        Server(RUMMY_TRUSTED_PROXIES="127.0.0.1") as server,
        tables_playing(server.socket_url, addresses, MOVES_A_SECOND) as timings,
        ThreadPoolExecutor(len(asks)) as users,
    ):
        for _ in range(SPELLS):
            # Abandoned requests leave the queue. Once this one is answered, the worker is idle.
            time.sleep(1)
            _send(server, 0, Ask("GET", "/learn/solver/?hand=AS", ""), PATIENCE)
            began = time.monotonic()
            time.sleep(SPELL_SECONDS)
            idle_spells.append((began, began + SPELL_SECONDS))
            # The users arrive one by one, and the queue is full once they all have.
            full = time.monotonic() + SECONDS_TO_ARRIVE
            loaded_spells.append((full, full + SPELL_SECONDS))
            keep_asking = partial(_keep_asking, server, full + SPELL_SECONDS)
            answers += sum(users.map(keep_asking, range(len(asks)), asks), Counter())

    idle_moves, loaded_moves = (
        [move for spell in spells for move in between(timings, *spell)]
        for spells in (idle_spells, loaded_spells)
    )
    idle, loaded = percentile(idle_moves, 99), percentile(loaded_moves, 99)
    due = SPELLS * SPELL_SECONDS * MOVES_A_SECOND
    on_time = 100 * sum(move.seconds < TABLES / MOVES_A_SECOND for move in idle_moves) / due
    note = f"{loaded:.1f} ms against {idle:.1f} ms"
    return [
        Figure(
            "Move p99 with the coach's queue full, against idle",
            loaded / idle,
            at_most=3,
            note=note,
        ),
        # A server that cannot keep up would be slow when idle too, and the ratio would flatter it.
        Figure("Moves made on time, of those due when idle", on_time, "%", at_least=95),
        Figure("Requests answered", answers["answered"], ""),
        Figure("Requests turned away by the full queue", answers["busy"], "", at_least=1),
    ]


def _player_who_wants_hints() -> Ask:
    from benchmarks.support.seating import seat_table
    from games.engine.moves import DRAW
    from games.live import tables, turns
    from games.live.models import Table
    from games.live.scene import read_scene

    address = seat_table(options=tables.Options(hints=True))
    table = Table.objects.latest("pk")
    mover = read_scene(table).in_turn
    assert mover
    turns.submit(table.pk, mover.number, DRAW, table.position, "draw", user_id=mover.holder_id)
    return Ask("POST", f"{address.path}hint/", address.cookies[mover.number])


def _keep_asking(server: Server, until: float, user: int, ask: Ask) -> Counter[str]:
    answers: Counter[str] = Counter()
    due = time.monotonic() + SECONDS_TO_ARRIVE * user / (SOLVER_USERS + HINT_USERS)
    while due < until:
        time.sleep(max(0, due - time.monotonic()))
        try:
            answers[_send(server, user, ask, patience=until - due)] += 1
        except TimeoutError:
            break
        due = max(due + SECONDS_BETWEEN_ASKS, time.monotonic())
    return answers


def _send(server: Server, user: int, ask: Ask, patience: float) -> str:
    headers = {
        "Cookie": f"csrftoken={CSRF_TOKEN}; {ask.cookie}",
        "X-CSRFToken": CSRF_TOKEN,
        "Content-Type": "application/x-www-form-urlencoded",
        # As from behind a proxy, so that each user has a rate limit of their own.
        "X-Forwarded-For": f"192.0.2.{user + 1}",
    }
    body = "agreed=1" if ask.method == "POST" else None
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=patience)) as connection:
        connection.request(ask.method, ask.path, body, headers)
        response = connection.getresponse()
        text = response.read().decode()
    if response.status not in (200, 429):
        raise RuntimeError(f"{ask.path[:40]} answered {response.status}")
    if response.status == 200:
        return "answered"
    return "busy" if "coach is busy" in text else "too often"
