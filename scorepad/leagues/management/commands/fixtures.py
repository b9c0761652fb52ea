import json
from argparse import ArgumentParser
from itertools import chain
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.web.refusals import Refused

from ...nights.searching import check_plannable
from ...nights.seating import repeats, seat_games


class Command(BaseCommand):
    help = "Seat several games so that everyone meets everyone as evenly as possible. Prints JSON."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, required=True, metavar="N")
        parser.add_argument("--games", type=int, required=True, metavar="G")
        parser.add_argument("--table", type=int, default=4, help="the most at one table (4)")
        parser.add_argument("--seed", type=int, default=1, help="the same seed repeats a plan (1)")

    def handle(self, *args: Any, **options: Any) -> None:
        players, count, most = options["players"], options["games"], options["table"]
        try:
            check_plannable(players, count, most)
        except Refused as refusal:
            raise CommandError(str(refusal)) from refusal
        games = seat_games(range(players), count, most, seed=options["seed"])
        self.stdout.write(json.dumps({"games": games, "repeats": repeats(chain(*games))}))
