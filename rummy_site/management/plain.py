"""Commands that a host runs, and that fail with one line."""

import sqlite3
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from rummy_site.server import schema


def database_trouble(error: Exception) -> str:
    with suppress(DatabaseError):
        if schema.is_behind():
            return "The database is not ready yet. Start the server, and try again when it runs."
    return f"Cannot use the database: {' '.join(str(error).split())}"


class PlainCommand(BaseCommand):
    _called_from_command_line: bool

    def execute(self, *args: Any, **options: Any) -> None:
        try:
            self._execute_or_explain(*args, **options)
        except CommandError as error:
            if not self._called_from_command_line or options["traceback"]:
                raise
            # Django would put "CommandError:" in front, which tells a host nothing.
            raise SystemExit(str(error)) from None

    def _execute_or_explain(self, *args: Any, **options: Any) -> None:
        if settings.RUMMY_DATA_PROBLEM:
            raise CommandError(settings.RUMMY_DATA_PROBLEM)
        try:
            super().execute(*args, **options)
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(database_trouble(error)) from error
        except OSError as error:
            name = error.filename or "the disk"
            raise CommandError(f"Cannot use {name}: {error.strerror or error}.") from error
