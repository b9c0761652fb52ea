"""Run the benchmarks, print one table, and exit 1 if one fails or misses a target."""

import argparse
import sys
import traceback

from rich.console import Console
from rich.table import Table
from rich.text import Text

from benchmarks.figures import Figure
from benchmarks.runner import available, measure


def table_of(figures: list[Figure], failures: dict[str, Exception]) -> Table:
    table = Table("figure", "measured", "target", "", "note")
    for figure in figures:
        verdict = Text("ok", "green") if figure.holds else Text("MISSED", "red")
        cells = map(Text, (figure.name, figure.measured, figure.target))
        table.add_row(*cells, verdict if figure.target else "", Text(figure.note))
    for name, error in failures.items():
        table.add_row(name, "", "", Text("FAILED", "red"), Text(repr(error)))
    return table


def main() -> int:
    known = available()
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(known)}")
    names = parser.parse_args().names or known
    if unknown := [name for name in names if name not in known]:
        parser.error(f"no benchmark named {unknown[0]}; choose from {', '.join(known)}")
    figures: list[Figure] = []
    failures: dict[str, Exception] = {}
    for name in names:
        print(f"Measuring {name}…", file=sys.stderr)
        try:
            figures += measure(name)
        except Exception as error:  # The others take long, and their figures still count.
            traceback.print_exc()
            failures[name] = error
    Console(width=None if sys.stdout.isatty() else 160).print(table_of(figures, failures))
    return 0 if not failures and all(figure.holds for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
