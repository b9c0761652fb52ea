#!/usr/bin/env python
"""Django's command line for Carousel Rummy."""

import os
import sys
from importlib.util import find_spec


def use_the_environment_of_start() -> None:
    """Someone who has only ever run scripts/start has Django there, and nowhere else."""
    from scripts import bootstrap

    if not bootstrap.PYTHON.exists() or bootstrap.VENV.samefile(sys.prefix):
        sys.exit("Run scripts/start once, or: pip install -r requirements.txt")
    bootstrap.become(*sys.argv)


def main() -> None:
    if not (find_spec("django") and find_spec("servestatic")):
        use_the_environment_of_start()
    from django.core.management import execute_from_command_line

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rummy_site.settings")
    execute_from_command_line(sys.argv)


if __name__ == "__main__":
    main()
