"""Race pad, league, import and account writes. Exits 1 if anything is wrong."""

import argparse
import multiprocessing
import sys
import time
from concurrent.futures import ProcessPoolExecutor

import django

from benchmarks.faults.__main__ import positive
from benchmarks.faults.plan import Report
from benchmarks.faults.rig import SERVERS, rig_for
from tests.support.services import are_installed


def run_here(set_up: str, races: int, seed: int) -> Report:
    """One set-up's run. It needs a process of its own, as Django is set up once."""
    began = time.monotonic()
    with rig_for(set_up) as rig:
        django.setup()
        from benchmarks.races.racing import race_and_check

        report = race_and_check(rig.servers, races, seed)
    report.counts["seconds"] = round(time.monotonic() - began)
    return report


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.races",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--races", type=positive, default=100, help="on each set-up")
    add("--seed", type=int, default=1, help="chooses the writes, their order and their delays")
    add("--set-up", choices=[*SERVERS, "both"], default="both", help="SQLite, or PostgreSQL")
    options = parser.parse_args()
    set_ups = list(SERVERS) if options.set_up == "both" else [options.set_up]
    if "shared" in set_ups and not are_installed():
        parser.error("the shared set-up needs PostgreSQL and Redis installed")
    problems = 0
    for set_up in set_ups:
        with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as process:
            report = process.submit(run_here, set_up, options.races, options.seed).result()
        report.show(f"{set_up}, seed {options.seed}")
        problems += len(report.problems)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
