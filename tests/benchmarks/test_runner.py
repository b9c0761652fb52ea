import shutil
import subprocess
import sys

from tests.support.server import ROOT

SAMPLE = """
from benchmarks.figures import Figure

def run():
    return [Figure("quick", 2, at_most=8), Figure("strong", 0.4, "", at_least=0.5)]
"""

SOUND = """
from benchmarks.figures import Figure

def run():
    return [Figure("quick", 2, at_most=8)]
"""

BROKEN = """
def run():
    raise TimeoutError("stuck")
"""


def run_all(folder, **sources):
    package = folder / "benchmarks"
    package.mkdir()
    for name in ("__init__", "__main__", "figures", "runner"):
        shutil.copy(ROOT / "benchmarks" / f"{name}.py", package)
    for name, source in sources.items():
        (package / f"{name}.py").write_text(source)
    command = [sys.executable, "-X", "utf8", "-m", "benchmarks"]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    return done, [line.replace("│", " ").split() for line in done.stdout.splitlines()]


def test_one_command_prints_each_figure_and_fails_on_a_missed_target(tmp_path):
    done, rows = run_all(tmp_path, sample=SAMPLE)
    assert ["quick", "2×", "≤", "8×", "ok"] in rows, done.stderr
    assert ["strong", "0.4", "≥", "0.5", "MISSED"] in rows
    assert done.returncode == 1


def test_a_benchmark_that_fails_is_named_and_the_others_still_run(tmp_path):
    done, rows = run_all(tmp_path, broken=BROKEN, sound=SOUND)
    assert ["quick", "2×", "≤", "8×", "ok"] in rows, done.stderr
    assert ["broken", "FAILED", "TimeoutError('stuck')"] in rows
    assert done.returncode == 1
