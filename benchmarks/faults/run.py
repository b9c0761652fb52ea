"""One set-up's run. It needs a process of its own, as Django is set up once."""

import shutil
import time

import django

from benchmarks.faults.plan import Plan, Report
from benchmarks.faults.rig import rig_for


def run_here(plan: Plan) -> Report:
    began = time.monotonic()
    with rig_for(plan.set_up) as rig:
        django.setup()
        from benchmarks.faults.matches import play_and_check

        try:
            report = play_and_check(plan, rig)
        finally:
            if plan.logs:
                plan.logs.mkdir(parents=True, exist_ok=True)
                for log in rig.folder.glob("*.log"):
                    shutil.copy(log, plan.logs / f"{plan.set_up}-{log.name}")
    report.counts["seconds"] = round(time.monotonic() - began)
    return report
