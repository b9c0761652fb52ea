"""Race pad, league, import and account writes. Exits 1 if anything is wrong."""

import argparse
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor

from benchmarks.faults.__main__ import positive
from benchmarks.faults.rig import SERVERS
from benchmarks.races.run import run_here
from tests.support.services import are_installed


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
