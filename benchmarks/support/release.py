"""The files of a release, to compare today's with."""

import io
import subprocess
import zipfile
from pathlib import Path

from benchmarks.support.server import ROOT

COMMITS = {"1.0.0": "00aa535"}


def unpack(version: str, folder: Path) -> Path:
    """Needs git, and a clone with its history."""
    command = ["git", "archive", "--format=zip", COMMITS[version]]
    zipfile.ZipFile(io.BytesIO(subprocess.check_output(command, cwd=ROOT))).extractall(folder)
    return folder
