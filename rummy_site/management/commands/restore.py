import os
import shutil
import sqlite3
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser
from django.db import DatabaseError, connection

from rummy_site.backups import archive, automatic
from rummy_site.management.plain import PlainCommand
from rummy_site.server import claim, services


class Command(PlainCommand):
    help = "Replace all data with a backup's. What is there now is backed up first."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file written by `backup` or by the server")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not claim.take_data_folder():
            raise CommandError("The server is running. Stop it, then restore.")
        services.require_database()
        with archive.unpacked(file) as (database, key):
            self._keep_what_is_there()
            archive.put_back(database, key)
        if os.environ.get("RUMMY_SECRET_KEY") and key != settings.SECRET_KEY:
            self.stderr.write(
                "RUMMY_SECRET_KEY is not this backup's key, so everyone will be signed out. "
                f"The backup's is now in {settings.RUMMY_DATA_DIR / archive.KEY}."
            )
        self.stdout.write(f"Restored {file}")

    def _keep_what_is_there(self) -> None:
        try:
            if automatic.has_data():
                self.stderr.write(
                    f"The present data is saved in {automatic.take('before-restore')}"
                )
        except (DatabaseError, sqlite3.DatabaseError):
            if connection.vendor != "sqlite":
                raise
            # A damaged database is the usual reason to restore.
            kept = automatic.dated("damaged").with_suffix(".sqlite3")
            kept.parent.mkdir(exist_ok=True)
            shutil.copy(connection.settings_dict["NAME"], kept)
            self.stderr.write(f"The present database cannot be read. It is kept as {kept}")
