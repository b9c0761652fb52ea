from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import transaction

from games.live import demo as live
from scorepad.leagues import demo as leagues
from scorepad.pad import demo as pad


class Command(BaseCommand):
    help = "Add sample games, and print the address of each."

    def handle(self, *args: Any, **options: Any) -> None:
        call_command("migrate", verbosity=0, interactive=False)
        for samples in (live, pad, leagues):
            # In one piece, or a running server would take over the computers' turns half way.
            with transaction.atomic():
                paths = samples.add_demo()
            for name, path in paths.items():
                self.stdout.write(f"{name}: {path}")
