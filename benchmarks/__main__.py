"""Run the benchmarks, print one table, and exit 1 if a target is missed."""

import argparse
import ast
import importlib
import multiprocessing
import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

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


def table_of(figures: list[Figure]) -> Table:
    table = Table("figure", "measured", "target", "", "note")
    for figure in figures:
        verdict = Text("ok", "green") if figure.holds else Text("MISSED", "red")
        cells = map(Text, (figure.name, figure.measured, figure.target))
        table.add_row(*cells, verdict if figure.target else "", Text(figure.note))
    return table


def main() -> int:
    known = available()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(known)}")
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no benchmark named {unknown[0]}; choose from {', '.join(known)}")
    figures = []
    for name in names:
        print(f"Measuring {name}…", file=sys.stderr)
        figures += measure(name)
    Console(width=None if sys.stdout.isatty() else 160).print(table_of(figures))
    return 0 if all(figure.holds for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
