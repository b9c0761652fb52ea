"""What scripts/start and scripts/test share: a virtual environment with the requirements in it.

Standard library only, and readable by an old Python, so that one can say that it is too old.
"""

import hashlib
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
VENV = Path(os.environ.get("RUMMY_VENV") or ROOT / ".venv").absolute()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = Path(f"{VENV}.lock")
FAILED = """The installation failed; pip's reason is above.
- If it could not connect, check the internet connection and try again.
- If it could not build or find a package, there is no ready-made one for this computer and
  Python {}.{}. Try another version of Python: docs/starting.md lists those that need no compiler.
- If the disk is full, make room and try again."""


def _lock() -> sqlite3.Connection:
    """Wait until nobody is installing. SQLite is the standard library's one portable file lock."""
    try:
        lock = sqlite3.connect(LOCK, timeout=1)
    except sqlite3.OperationalError:  # Nobody can install where nothing can be written.
        return sqlite3.connect(":memory:")
    while True:
        try:
            lock.execute("BEGIN EXCLUSIVE")
            return lock
        except sqlite3.OperationalError as error:
            if "locked" not in str(error):
                return lock


def wait_for_installation() -> None:
    if LOCK.exists():
        _lock().close()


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
    with closing(_lock()):
        _install(requirements)


def _install(requirements: str) -> None:
    if not _works():
        _create()
    lists = b"".join((ROOT / name).read_bytes() for name in ("requirements.txt", requirements))
    wanted = hashlib.sha256(lists).hexdigest()
    installed = VENV / f"{requirements}.installed"
    if installed.exists() and installed.read_text() == wanted:
        return
    print("Installing what is needed. This takes a minute, and only once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # An older release that is ready-made is better than a newer one that needs a compiler.
    if subprocess.call([*pip, "--prefer-binary", "-r", requirements], cwd=ROOT, stdout=sys.stderr):
        sys.exit(FAILED.format(*sys.version_info))
    installed.write_text(wanted)


def become(*arguments: str) -> None:
    """Hand over to the environment's Python, so that signals and the exit code are its own."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no true exec. Ctrl+C reaches the child too, which then ends by itself.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
