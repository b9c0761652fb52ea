import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.management.files import write_output
from scorepad.exchange.exporting.files import write_file
from scorepad.leagues.management.leagues import named_league
from scorepad.leagues.seasons import find_season

ENDINGS = {"records": "jsonl", "csv": "csv", "xlsx": "xlsx", "league": "zip"}
FORMATS = {f".{ending}": kind for kind, ending in ENDINGS.items()}


class Command(BaseCommand):
    help = (
        "Write a league's matches, oldest first, or its standings, to a file or to standard output."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--league", required=True, metavar="NAME")
        parser.add_argument(
            "--format",
            choices=ENDINGS,
            help="records by default; league is a zip with members, seasons and settings too",
        )
        parser.add_argument("--standings", action="store_true", help="as csv (the default) or xlsx")
        parser.add_argument("--season", metavar="NAME", help="the standings of one season")
        parser.add_argument(
            "--output", type=Path, metavar="FILE", help="its ending chooses the default format"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        league = named_league(options["league"])
        season = find_season(league, options["season"]) if options["season"] else None
        if options["season"] and not options["standings"]:
            raise CommandError("--season goes with --standings.")
        if options["season"] and season is None:
            raise CommandError(f"{league} has no season called “{options['season']}”.")
        path = options["output"]
        named = FORMATS.get(path.suffix.lower()) if path else None
        kind = options["format"] or named or ("csv" if options["standings"] else "records")
        if options["standings"] and kind not in ("csv", "xlsx"):
            raise CommandError("Standings are written as csv or xlsx.")
        what = "standings" if options["standings"] else "league" if kind == "league" else "matches"
        binary = kind in ("xlsx", "league")
        output: Any = options.get("stdout") or sys.stdout
        if binary and not path and output.isatty():
            raise CommandError(f"That is not text. Add --output {what}.{ENDINGS[kind]}")
        content = write_file(f"{what}.{ENDINGS[kind]}", league, season)
        if path:
            write_output(path, content)
        # As bytes where possible, so that no locale changes the encoding or the line ends.
        elif hasattr(output, "buffer"):
            output.buffer.write(content)
            output.flush()
        else:
            output.write(content if binary else content.decode())
