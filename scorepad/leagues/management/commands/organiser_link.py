from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand

from ..leagues import named_league, organiser_address


class Command(BaseCommand):
    help = "Print a link that makes whoever opens it an organiser of a league. It works once."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--league", required=True, metavar="NAME")

    def handle(self, *args: Any, **options: Any) -> None:
        address = organiser_address(named_league(options["league"]))
        self.stdout.write(address)
        if address.startswith("/"):
            self.stderr.write(
                "Put this after your server’s address, and open it. It works once.", str
            )
