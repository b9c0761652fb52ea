"""The files of a release, and running the same code on them and on today's."""

import io
import multiprocessing
import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import ParamSpec, TypeVar

import django
from django.core.management import call_command

from benchmarks.support.server import EMBEDDED, ROOT, Server

COMMITS = {"1.0.0": "00aa535"}

P = ParamSpec("P")
T = TypeVar("T")


def unpack(version: str, folder: Path) -> Path:
    """Needs git, and a clone with its history."""
    command = ["git", "archive", "--format=zip", COMMITS[version]]
    zipfile.ZipFile(io.BytesIO(subprocess.check_output(command, cwd=ROOT))).extractall(folder)
    return folder


def _enter(root: Path, environment: dict[str, str]) -> None:
    # `benchmarks` is imported by now, so it stays today's. All else comes from `root`.
    sys.path.insert(0, str(root))
    os.chdir(root)
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="rummy_site.settings")
    Server.root = root
    django.setup()
    call_command("migrate", verbosity=0)


class Checkout:
    """One version of the product, in a process of its own with a new SQLite database."""

    def __init__(self, root: Path, data_folder: Path) -> None:
        self.root = root
        self.environment = {**EMBEDDED, "RUMMY_DATA_DIR": str(data_folder)}
        spawn = multiprocessing.get_context("spawn")
        self.process = ProcessPoolExecutor(1, spawn, _enter, (root, self.environment))

    def call(self, probe: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run a module's function in that process, where `Server()` is this version's too."""
        return self.process.submit(probe, *args, **kwargs).result()

    def server(self, **environment: str) -> Server:
        """This version's server on its database, not yet started."""
        server = Server(**self.environment, **environment)
        server.root = self.root
        return server


@contextmanager
def release_and_today(version: str = "1.0.0") -> Iterator[tuple[Checkout, Checkout]]:
    with tempfile.TemporaryDirectory(prefix="rummy-benchmark-") as name:
        folder = Path(name)
        release = Checkout(unpack(version, folder / "files"), folder / "release")
        today = Checkout(ROOT, folder / "today")
        with release.process, today.process:
            yield release, today
