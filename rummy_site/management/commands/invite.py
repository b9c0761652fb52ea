import sys
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from rummy_site.invitations import links
from rummy_site.management.plain import PlainCommand
from rummy_site.server.banner import qr_code


class Command(PlainCommand):
    help = "Print the invitation to a server that is closed to strangers, and its QR code."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--replace",
            action="store_true",
            help="make a new one; no link from before then lets a stranger in",
        )

    def handle(self, *args: Any, replace: bool, **options: Any) -> None:
        if not settings.RUMMY_INVITED_ONLY:
            raise CommandError(
                "This server is open to anyone, so nobody needs an invitation. "
                "To close it, run `configure RUMMY_INVITED_ONLY=1` and restart it."
            )
        link = links.replace(links.current().pk) if replace else links.current()
        address = settings.RUMMY_PUBLIC_URL + link.path
        if settings.RUMMY_PUBLIC_URL:
            self.stderr.write(qr_code(address, sys.stderr.encoding), style_func=str)
        else:
            self.stderr.write("Put the server's address in front of this:", style_func=str)
        self.stdout.write(address)
