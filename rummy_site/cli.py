"""The installed `carousel-rummy` program: manage.py, with `start` as its default command."""

import os
import sys
from importlib.metadata import version

from django.core.management import execute_from_command_line

from rummy_site import release


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rummy_site.settings")
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        print(f"{version('carousel-rummy')} (release {release.current()})")
        return
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "start")
    execute_from_command_line(["carousel-rummy", *arguments])
