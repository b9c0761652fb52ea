"""Run the benchmarks, print one table, and exit 1 if a target is missed."""

import argparse
import sys

from rich.console import Console
from rich.table import Table
from rich.text import Text

from benchmarks.figures import Figure
from benchmarks.runner import available, measure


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
