import csv
import io
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.management.files import write_output

from ...seasons import find_season
from ...standings.cache import rebuild
from ...standings.sheet import COLUMNS, csv_cell, plain_rows
from ...standings.table import standings
from ..leagues import named_league


class Command(BaseCommand):
    help = "Print a league's standings as CSV: everyone who has played, best first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--league", required=True, metavar="NAME")
        parser.add_argument("--season", metavar="NAME", help="All time, unless given.")
        parser.add_argument(
            "--rebuild",
            action="store_true",
            help="First calculate everything afresh from the matches.",
        )
        parser.add_argument("--output", type=Path, metavar="FILE", help="Write the CSV there.")

    def handle(self, *args: Any, **options: Any) -> None:
        if (path := options["output"]) and path.suffix.lower() == ".xlsx":
            raise CommandError("This writes CSV. For a workbook, use export_games --standings.")
        league, season = named_league(options["league"]), None
        if options["season"] and not (season := find_season(league, options["season"])):
            names = ", ".join(season.name for season in league.seasons.all()) or "none"
            raise CommandError(f"{league} has no season “{options['season']}”. It has: {names}.")
        if options["rebuild"]:
            rebuild(league)
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(COLUMNS)
        for row in plain_rows(standings(league, season)):
            row["share"] = f"{row['share']:.4f}"
            writer.writerow(csv_cell(row[column]) for column in COLUMNS)
        if path:
            write_output(path, text.getvalue().encode())
        else:
            self.stdout.write(text.getvalue())
