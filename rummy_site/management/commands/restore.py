from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from rummy_site import environment
from rummy_site.backups import archive, automatic, damaged, kept_settings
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
        if kept := damaged.set_aside():
            self.stderr.write(
                f"The present database is damaged. It is kept as {kept}, with any -wal file."
            )
        with archive.unpacked(file) as (database, keys):
            its_settings = kept_settings.read(file)
            if not kept and automatic.has_data():
                saved = automatic.take("before-restore")
                self.stderr.write(f"The present data is saved in {saved}")
            archive.put_back(database, keys)
        for line in kept_settings.put_back(its_settings):
            self.stderr.write(line)
        if environment.exact("RUMMY_SECRET_KEY") and keys[archive.KEY] != settings.SECRET_KEY:
            self.stderr.write(
                "RUMMY_SECRET_KEY is not this backup's key, so everyone will be signed out. "
                f"The backup's is now in {settings.RUMMY_DATA_DIR / archive.KEY}."
            )
        push_key = keys.get(archive.PUSH_KEY, settings.RUMMY_PUSH_KEY)
        if environment.exact("RUMMY_PUSH_KEY") and push_key != settings.RUMMY_PUSH_KEY:
            self.stderr.write(
                "RUMMY_PUSH_KEY is not this backup's key, so notifications will not arrive. "
                f"The backup's is now in {settings.RUMMY_DATA_DIR / archive.PUSH_KEY}."
            )
        self.stdout.write(f"Restored {file}")
