"""Importing: how time and memory grow with a sheet, and what an import does to live tables."""

import datetime
import io
import multiprocessing
import random
import resource
import secrets
import time
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, Request, build_opener

import django
from django.conf import settings
from django.core.management import call_command

from benchmarks.figures import Figure
from benchmarks.support.background import between, tables_playing
from benchmarks.support.room import percentile
from benchmarks.support.server import Server

SMALL, LARGE, PLAYERS = 2_000, 20_000, 40
# Few enough columns for the sheet to fit in a pasted form.
PASTED_PLAYERS = 20
TABLES, MOVES_A_SECOND, IDLE_SECONDS = 10, 25, 20
PATIENCE = 600


def sheet(matches: int, players: int = PLAYERS) -> str:
    """A column for each player, two to five of them in a match, and ten matches a day."""
    dice = random.Random(matches)
    lines = [",".join(["Date", *(f"Player {number}" for number in range(1, players + 1))])]
    for number in range(matches):
        cells = [""] * players
        for seat in dice.sample(range(players), dice.randint(2, 5)):
            cells[seat] = str(dice.randrange(400))
        day = datetime.date(2015, 1, 1) + datetime.timedelta(days=number // 10)
        lines.append(",".join([day.isoformat(), *cells]))
    return "\n".join(lines) + "\n"


def _import(path: Path, league: str) -> None:
    quiet = io.StringIO()
    call_command("import_games", str(path), league=league, stdout=quiet, stderr=quiet)


def _measure(warm_up: Path, path: Path) -> tuple[float, float, float]:
    """In a process of its own: seconds, processor seconds, and megabytes above idle."""
    django.setup()
    _import(warm_up, f"Before {path.stem}")
    idle = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    began, worked = time.perf_counter(), time.process_time()
    _import(path, path.stem)
    seconds, processor = time.perf_counter() - began, time.process_time() - worked
    return seconds, processor, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - idle) / 1024


def _growth() -> list[Figure]:
    paths = {}
    for matches in (10, SMALL, LARGE):
        paths[matches] = settings.RUMMY_DATA_DIR / f"{matches}.csv"
        paths[matches].write_text(sheet(matches))
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        small, large = (pool.apply(_measure, (paths[10], paths[size])) for size in (SMALL, LARGE))
    return [
        Figure(
            f"import of 20,000 matches ÷ 2,000: {what}",
            more / less,
            at_most=12,
            note=f"{more:.1f} and {less:.1f} {unit}",
        )
        for what, unit, less, more in zip(
            ("time", "processor time", "peak memory above idle"),
            ("s", "s", "MB"),
            small,
            large,
            strict=True,
        )
    ]


def _import_by_page(address: str, cookie: str, slug: str) -> None:
    """Paste, preview, confirm and watch the progress, as a browser would."""
    token = "a" * 32
    headers = {"Cookie": f"{cookie}; csrftoken={token}", "X-CSRFToken": token}

    def visit(url: str, **form: str) -> tuple[str, str]:
        data = urlencode(form).encode() if form else None
        with build_opener(ProxyHandler({})).open(
            Request(url, data, headers), timeout=PATIENCE
        ) as page:
            return page.url, page.read().decode()

    preview, _text = visit(f"{address}/leagues/{slug}/import/", cells=sheet(LARGE, PASTED_PLAYERS))
    progress, text = visit(f"{preview}confirm/", revision="0")
    deadline = time.monotonic() + PATIENCE
    while "<progress" in text and time.monotonic() < deadline:
        time.sleep(0.7)
        _url, text = visit(progress)
    if f"{LARGE} matches were added" not in text:
        raise RuntimeError("The import did not finish.")


def _live_tables() -> Figure:
    from benchmarks.support.seating import cookie_of, seat_table
    from games.accounts.models import User
    from scorepad.leagues.organising import create_league

    organiser = User.objects.create_user("centre", password=secrets.token_hex())
    league = create_league("During play", organiser)
    with Server() as server:
        addresses = [seat_table() for _ in range(TABLES)]
        with tables_playing(server.socket_url, addresses, rate=MOVES_A_SECOND) as timings:
            opened = time.monotonic()
            time.sleep(IDLE_SECONDS)
            began = time.monotonic()
            _import_by_page(server.url, cookie_of(organiser), league.slug)
            ended = time.monotonic()
            time.sleep(IDLE_SECONDS)
    during = between(timings, began, ended)
    idle = between(timings, opened, began) + between(timings, ended, time.monotonic())
    busy, quiet = percentile(during, 99), percentile(idle, 99)
    return Figure(
        "p99 move time during an import of 20,000 ÷ idle",
        busy / quiet,
        at_most=3,
        note=f"{busy:.0f} and {quiet:.0f} ms; slowest {percentile(during, 100):.0f} ms;"
        f" the import took {ended - began:.0f} s",
    )


def run() -> list[Figure]:
    django.setup()
    call_command("migrate", verbosity=0)
    return [*_growth(), _live_tables()]
