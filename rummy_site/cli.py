"""The installed `carousel-rummy` program: manage.py, with `start` as its default command."""

import io
import os
import sys
from contextlib import suppress
from importlib.metadata import version

from django.core.management import execute_from_command_line
from django.db import DatabaseError

from rummy_site import data_folder, release
from rummy_site.management.plain import database_trouble


def run(argv: list[str]) -> None:
    """Run any command, for this program and for manage.py."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rummy_site.settings")
    for stream in (sys.stdout, sys.stderr):
        # On Windows, a pipe or a file would get a code page that lacks most alphabets.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Wait for a server that is making the tables. Some commands need no data folder.
    if os.path.isdir(folder := data_folder.location()):  # noqa: PTH112 (Path's may raise)
        with suppress(OSError), data_folder.migration_lock(folder):
            pass
    try:
        execute_from_command_line(argv)
    except DatabaseError as error:
        if "--traceback" in argv:
            raise
        sys.exit(database_trouble(error))


def main() -> None:
    arguments = sys.argv[1:]
    if arguments == ["--version"]:
        print(f"{version('carousel-rummy')} (release {release.current()})")
        return
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, "start")
    run(["carousel-rummy", *arguments])
