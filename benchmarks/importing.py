"""Importing: how time and memory grow with a sheet, and what an import does to live tables."""

import datetime
import io
import multiprocessing
import random
import resource
import time
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command

from benchmarks.figures import Figure

SMALL, LARGE, PLAYERS = 2_000, 20_000, 40


def sheet(matches: int) -> str:
    """A column for each player, two to five of them in a match, and ten matches a day."""
    dice = random.Random(matches)
    lines = [",".join(["Date", *(f"Player {number}" for number in range(1, PLAYERS + 1))])]
    for number in range(matches):
        cells = [""] * PLAYERS
        for seat in dice.sample(range(PLAYERS), dice.randint(2, 5)):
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


def run() -> list[Figure]:
    django.setup()
    call_command("migrate", verbosity=0)
    return _growth()
