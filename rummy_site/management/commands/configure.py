import os
import runpy
from collections.abc import Mapping
from typing import Any

from django.core.management import CommandError, CommandParser

from rummy_site import environment, settings_file
from rummy_site.management.plain import PlainCommand


def behind_https(site: str) -> dict[str, str]:
    """All that a proxy or a tunnel on this computer needs."""
    if site.lower().startswith("http://"):
        raise CommandError("--https takes a name such as rummy.example.org, with no http://.")
    return {
        "RUMMY_PUBLIC_URL": site if "://" in site else f"https://{site}",
        "RUMMY_TRUSTED_PROXIES": environment.text("RUMMY_TRUSTED_PROXIES") or "127.0.0.1",
        "RUMMY_HTTPS_ONLY": "1",
    }


def change_in(argument: str) -> tuple[str, str]:
    name, has_value, value = argument.partition("=")
    if not has_value:
        raise CommandError("Write each setting as NAME=value, with no space around the =.")
    if problem := environment.why_unknown(name):
        raise CommandError(problem)
    return name, value.strip()


def try_out(changes: Mapping[str, str]) -> None:
    """Read the changes as the next start would, so that a wrong one is never saved."""
    for name, value in changes.items():
        if problem := settings_file.why_unfit(name, value):
            raise CommandError(problem)
    variables = os.environ.copy()
    os.environ.update(changes)
    try:
        runpy.run_path(str(environment.SETTINGS_MODULE))
    finally:
        os.environ.clear()
        os.environ.update(variables)


class Command(PlainCommand):
    help = "Keep settings in the data folder for every later start. Alone, it lists them."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "changes", nargs="*", metavar="NAME=value", help="NAME= with no value removes it"
        )
        parser.add_argument(
            "--https",
            metavar="SITE",
            help="the name under which Caddy, nginx or a tunnel on this computer serves the site",
        )

    def handle(self, *args: Any, changes: list[str], https: str | None, **options: Any) -> None:
        if https == "":
            raise CommandError("--https needs the site's name, such as rummy.example.org.")
        chosen = (behind_https(https) if https else {}) | dict(map(change_in, changes))
        path = environment.file()
        if chosen:
            try_out(chosen)
            settings_file.save(path, chosen)
        kept = settings_file.read(path)
        self.stdout.write(f"Settings in {path}:" if kept else f"No settings are kept in {path}.")
        for name, (value, _line) in kept.items():
            shown = "(hidden)" if name in settings_file.SECRETS else value
            loses = environment.is_variable(name) and os.environ[name] != value
            self.stdout.write(f"  {name}={shown}{'  (a variable overrides it)' * loses}")
        if chosen:
            self.stdout.write("Saved. A running server must be restarted to use them.")
