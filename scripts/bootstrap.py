"""What scripts/start and scripts/test share: a virtual environment with the requirements in it.

Standard library only, and readable by an old Python, so that one can say that it is too old.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
VENV = Path(os.environ.get("RUMMY_VENV") or ROOT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def _works() -> bool:
    """An environment breaks when its making is cut short, or its Python is removed."""
    has_pip = "import importlib.util, sys; sys.exit(not importlib.util.find_spec('pip'))"
    try:
        return subprocess.run([str(PYTHON), "-c", has_pip], capture_output=True).returncode == 0
    except OSError:
        return False


def _create() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("Carousel Rummy needs Python 3.11 or later. Get it from python.org.")
    print(f"Making a Python environment in {VENV}", file=sys.stderr)
    # Only ever clear a folder that is an environment.
    clear = ["--clear"] if (VENV / "pyvenv.cfg").exists() else []
    if subprocess.call([sys.executable, "-m", "venv", *clear, str(VENV)], stdout=sys.stderr):
        sys.exit(
            f"Could not make {VENV}. Check that you can write there; "
            "on Debian or Ubuntu, install python3-venv."
        )


def prepare(requirements: str) -> None:
    """Install what is missing. When nothing has changed, this needs no network."""
    if not _works():
        _create()
    lists = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", requirements))
    wanted = hashlib.sha256(lists).hexdigest()
    installed = VENV / f"{requirements}.installed"
    if installed.exists() and installed.read_text() == wanted:
        return
    print("Installing what is needed. This takes a minute, and only once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", requirements], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed (see above). Check the internet connection, and retry.")
    installed.write_text(wanted)


def become(*arguments: str) -> None:
    """Hand over to the environment's Python, so that signals and the exit code are its own."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec. Ctrl+C reaches the child too, which then ends by itself.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
