import os
import sys
from argparse import ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management import CommandParser
from django.db import connections

from rummy_site import static_files
from rummy_site.backups import scratch
from rummy_site.management.plain import PlainCommand
from rummy_site.server import claim, network, schema, services
from rummy_site.server.banner import banner
from rummy_site.server.serve import serve


def port_number(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 65535:
        raise ArgumentTypeError("must be a number from 1 to 65535")
    return int(text)


class Command(PlainCommand):
    help = "Set up all that is missing, then serve. `carousel-rummy help` lists the other commands."
    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=port_number, default=8000, help="default: 8000")
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="0.0.0.0 lets in phones on your home network (default: this computer only)",
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        os.umask(0o077)  # The database holds everyone's cards and links.
        claim.claim()
        host = network.free_address(host, port)
        services.require_database()
        services.require_redis()
        scratch.clear_abandoned()
        schema.migrate()
        connections.close_all()
        services.limit_waits()
        static_files.collect()
        settings.RUMMY_SHARE_URL = network.share_url(host, port)

        def announce() -> None:
            self.stdout.write(banner(host, port, sys.stdout.encoding))
            self.stdout.flush()

        serve(host, port, announce)
