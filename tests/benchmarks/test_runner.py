import shutil
import subprocess
import sys

from tests.support.server import ROOT

SAMPLE = """
from benchmarks.figures import Figure

def run():
    return [Figure("quick", 2, at_most=8), Figure("strong", 0.4, "", at_least=0.5)]
"""


def test_one_command_prints_each_figure_and_fails_on_a_missed_target(tmp_path):
    package = tmp_path / "benchmarks"
    package.mkdir()
    for name in ("__init__", "__main__", "figures", "runner"):
        shutil.copy(ROOT / "benchmarks" / f"{name}.py", package)
    (package / "sample.py").write_text(SAMPLE)
    command = [sys.executable, "-X", "utf8", "-m", "benchmarks"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    rows = [line.replace("│", " ").split() for line in done.stdout.splitlines()]
    assert ["quick", "2×", "≤", "8×", "ok"] in rows, done.stderr
    assert ["strong", "0.4", "≥", "0.5", "MISSED"] in rows
    assert done.returncode == 1
