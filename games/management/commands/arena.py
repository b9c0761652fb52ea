"""Play computer players off against each other."""

import json
import os
from argparse import ArgumentParser
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TextIO

from django.core.management.base import BaseCommand, CommandError
from rich.console import Console
from rich.progress import track

from games.bots.arena import play_series, wilson_interval
from games.bots.own import BotFailed, is_own, load
from games.bots.strategies import ALL_LEVELS
from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.engine.record_json import plain_number, record_to_json
from games.management.options import add_rules_option


class Bots(tuple[str, ...]):
    """The built-in names, for argparse to list, and any bot of one's own."""

    def __contains__(self, name: object) -> bool:
        return is_own(str(name)) or super().__contains__(name)


class Command(BaseCommand):
    help = "Play matches between bots, each deal from every seat, and count the wins."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        bots = Bots([*ALL_LEVELS, "module:function"])
        names = f"{', '.join(ALL_LEVELS)}, or your own as module:function"
        parser.add_argument("bots", nargs="+", choices=bots, metavar="BOT", help=names)
        parser.add_argument("--matches", type=int, default=100, help="how many in all (100)")
        parser.add_argument("--seed", type=int, default=1, help="the same seed repeats a run (1)")
        parser.add_argument("--records", type=Path, metavar="FILE", help="write every match here")
        parser.add_argument("--workers", type=int, default=_cores(), help="processes (all cores)")
        add_rules_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            for bot in filter(is_own, options["bots"]):
                load(bot)
            self._play(options)
        except BotFailed as error:
            raise CommandError(str(error)) from error
        except BrokenExecutor as error:
            raise CommandError("A bot's process crashed, or ran out of memory.") from error

    def _play(self, options: dict[str, Any]) -> None:
        bots, matches, workers = options["bots"], options["matches"], options["workers"]
        if not MIN_PLAYERS <= len(bots) <= MAX_PLAYERS:
            raise CommandError(f"Name {MIN_PLAYERS} to {MAX_PLAYERS} bots, not {len(bots)}.")
        if matches < 1 or workers < 1:
            raise CommandError("--matches and --workers must be at least 1.")
        if matches % len(bots):
            self.stderr.write(
                f"{matches} is not a multiple of {len(bots)}, "
                "so the last deal is not played from every seat."
            )
        wins = [0.0] * len(bots)
        series = play_series(
            bots, options["rules"], options["seed"], matches, min(workers, matches)
        )
        with ExitStack() as stack:
            records = options["records"] and stack.enter_context(_open(options["records"]))
            console = Console(stderr=True)
            hidden = not console.is_terminal
            for played in track(series, "Playing", matches, console=console, disable=hidden):
                wins = [total + share for total, share in zip(wins, played.wins, strict=True)]
                if records:
                    print(json.dumps(record_to_json(played.record)), file=records)
        result = {
            "matches": matches,
            "wins": [plain_number(round(total, 6)) for total in wins],
            "interval": [round(end, 4) for end in wilson_interval(wins[0], matches)],
        }
        self.stdout.write(json.dumps(result))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _open(path: Path) -> TextIO:
    try:
        return path.open("w", encoding="utf-8")
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
