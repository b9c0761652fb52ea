"""The fault driver, run as its command."""

import os
import re
import subprocess
import sys

import pytest

from tests.faults import sabotage
from tests.support import services
from tests.support.server import ROOT

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="the driver needs Linux"),
]

IN_SOCKETS = ["sockets cut", "sockets stalled", "messages repeated"]
IN_PROCESSES = {
    "embedded": ["servers killed"],
    "shared": ["servers killed", "servers frozen", "Redis restarts", "PostgreSQL restarts"],
}


def drive(arguments, settings="rummy_site.settings", driver="benchmarks.faults"):
    return subprocess.run(
        [sys.executable, "-m", driver, *arguments.split()],
        cwd=ROOT,
        env={**os.environ, "DJANGO_SETTINGS_MODULE": settings},
        capture_output=True,
        text=True,
        timeout=800,
    )


@pytest.mark.parametrize("set_up", IN_PROCESSES)
def test_a_short_run_loses_nothing(set_up):
    if set_up == "shared" and not services.are_installed():
        pytest.skip("needs PostgreSQL and Redis")
    done = drive(f"--set-up {set_up} --matches 6 --short --moves-between-faults 12")
    assert done.returncode == 0, done.stdout + done.stderr
    counts = {name: int(number) for number, name in re.findall(r"(?m)^ *(\d+) (.*)$", done.stdout)}
    assert (counts["matches finished"], counts["problems"]) == (6, 0)
    assert all(counts[fault] for fault in IN_PROCESSES[set_up]), done.stdout
    assert sum(counts[fault] for fault in IN_SOCKETS), done.stdout


def test_servers_that_do_not_hear_each_other_are_caught():
    if not services.are_installed():
        pytest.skip("needs PostgreSQL and Redis")
    done = drive(
        "--set-up shared --matches 2 --short --moves-between-faults 1 --patience 4",
        settings="tests.faults.deaf_settings",
    )
    assert done.returncode == 1, done.stdout + done.stderr
    assert "deaf at a server: after Redis restarted" in done.stdout


def test_faults_put_in_on_purpose_are_caught():
    done = drive(
        "--set-up embedded --matches 3 --short --moves-between-faults 9999 --patience 6",
        settings="tests.faults.broken_settings",
    )
    assert done.returncode == 1, done.stdout + done.stderr
    assert f"confirmed move not stored once at table {sabotage.FORGETS_MOVES}:" in done.stdout
    assert f"stuck at table {sabotage.FORGETS_MOVES}:" in done.stdout
    assert f"wrong score at table {sabotage.MISCOUNTS}:" in done.stdout
    assert not re.search(f"(stored once|wrong score) at table {sabotage.SOUND}:", done.stdout)
