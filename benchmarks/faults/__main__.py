"""Play matches while things break, then check them. Exits 1 if anything is wrong."""

import argparse
import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.faults.plan import Plan
from benchmarks.faults.rig import SERVERS
from benchmarks.faults.run import run_here
from tests.support.services import are_installed


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def read_plans() -> list[Plan]:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.faults",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--matches", type=positive, default=100, help="in all, shared out among the set-ups")
    add("--minutes", type=positive, default=60, help="after this, a set-up starts no more matches")
    add("--seed", type=int, default=1, help="chooses the tables, first deals and faults")
    add("--set-up", choices=[*SERVERS, "both"], default="both", help="SQLite, or PostgreSQL")
    add("--short", action="store_true", help="matches to 25 points, and each process fault once")
    add("--tables-at-once", type=positive, default=12, help="matches in play together")
    add("--moves-between-faults", type=positive, default=120, help="for faults in processes")
    add("--patience", type=positive, default=120, help="seconds until a still table is stuck")
    add("--logs", type=Path, help="a folder to keep the servers' logs in")
    options = vars(parser.parse_args())
    chosen, matches = options.pop("set_up"), options.pop("matches")
    set_ups = list(SERVERS) if chosen == "both" else [chosen]
    if sys.platform != "linux":
        parser.error("this finds the servers' workers in /proc, so it needs Linux")
    if "shared" in set_ups and not are_installed():
        parser.error("the shared set-up needs PostgreSQL and Redis installed")
    shares = [len(range(index, matches, len(set_ups))) for index in range(len(set_ups))]
    return [Plan(*pair, **options) for pair in zip(set_ups, shares, strict=True) if pair[1]]


def main() -> int:
    problems = 0
    for plan in read_plans():
        with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("spawn")) as process:
            report = process.submit(run_here, plan).result()
        report.show(f"{plan.set_up}, seed {plan.seed}")
        problems += len(report.problems)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
