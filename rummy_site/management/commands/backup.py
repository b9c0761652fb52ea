from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from rummy_site.backups import archive, automatic
from rummy_site.management.plain import PlainCommand
from rummy_site.server import services


class Command(PlainCommand):
    help = "Save everything in one file, and print its path. People may go on playing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            help="a new file or a folder (default: backups/ in the data folder)",
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        path = file or automatic.dated("backup")
        if path.is_dir():
            path /= automatic.dated("backup").name
        if file and path.exists():
            raise CommandError(f"{path} already exists. Choose another name.")
        services.require_database()
        if not automatic.has_data():
            raise CommandError("There is nothing to back up. Is RUMMY_DATA_DIR the server's?")
        archive.write(path)
        self.stdout.write(str(path))
