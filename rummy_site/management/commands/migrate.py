from typing import Any

from django.core.management.commands.migrate import Command as DjangoCommand

from rummy_site.server import schema


class Command(DjangoCommand):
    """Django's own, but it waits for a server or another command that is migrating."""

    def handle(self, *args: Any, **options: Any) -> None:
        with schema.alone(options["database"]):
            super().handle(*args, **options)
