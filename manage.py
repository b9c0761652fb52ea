#!/usr/bin/env python
"""Django's command line for Carousel Rummy."""

import sys
from importlib.util import find_spec

from scripts import bootstrap


def use_the_environment_of_start() -> None:
    """Someone who has only ever run scripts/start has Django there, and nowhere else."""
    if not bootstrap.PYTHON.exists() or bootstrap.VENV.samefile(sys.prefix):
        sys.exit("Run scripts/start once, or: pip install --prefer-binary -r requirements.txt")
    bootstrap.become(*sys.argv)


def main() -> None:
    bootstrap.wait_for_installation()
    if not (find_spec("django") and find_spec("servestatic")):
        use_the_environment_of_start()
    from rummy_site.cli import run

    run(sys.argv)


if __name__ == "__main__":
    main()
