"""Find the benchmarks, and run one apart from the others."""

import ast
import importlib
import multiprocessing
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.figures import Figure


def available() -> list[str]:
    """The modules that define `run`. They are read, not imported: importing may set Django up."""
    return [
        path.stem
        for path in sorted(Path(__file__).parent.glob("*.py"))
        if any(
            isinstance(node, ast.FunctionDef) and node.name == "run"
            for node in ast.parse(path.read_bytes()).body
        )
    ]


def _run_here(name: str, data_folder: str) -> list[Figure]:
    os.environ["RUMMY_DATA_DIR"] = data_folder
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rummy_site.settings")
    figures: list[Figure] = importlib.import_module(f"benchmarks.{name}").run()
    return figures


def measure(name: str) -> list[Figure]:
    """Each benchmark gets a process and an empty data folder of its own."""
    spawn = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory(prefix="rummy-benchmark-") as folder,
        ProcessPoolExecutor(1, mp_context=spawn) as process,
    ):
        return process.submit(_run_here, name, folder).result()
