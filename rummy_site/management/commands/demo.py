from typing import Any

from django.db import transaction

from games.live import demo as live
from rummy_site.management.plain import PlainCommand
from rummy_site.server import schema, services
from scorepad.leagues import demo as leagues
from scorepad.pad import demo as pad


class Command(PlainCommand):
    help = "Add sample games, and print the address of each."

    def handle(self, *args: Any, **options: Any) -> None:
        services.require_database()
        schema.migrate()
        for samples in (live, pad, leagues):
            # In one piece, or a running server would take over the computers' turns half way.
            with transaction.atomic():
                paths = samples.add_demo()
            for name, path in paths.items():
                self.stdout.write(f"{name}: {path}")
