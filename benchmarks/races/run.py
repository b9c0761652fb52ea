"""One set-up's run. It needs a process of its own, as Django is set up once."""

import time

import django

from benchmarks.faults.plan import Report
from benchmarks.faults.rig import rig_for


def run_here(set_up: str, races: int, seed: int) -> Report:
    began = time.monotonic()
    with rig_for(set_up) as rig:
        django.setup()
        from benchmarks.races.racing import race_and_check

        report = race_and_check(rig.servers, races, seed)
    report.counts["seconds"] = round(time.monotonic() - began)
    return report
