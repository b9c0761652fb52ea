from typing import Any

from daphne.management.commands.runserver import Command as DaphneCommand
from django.conf import settings

from rummy_site.server import claim, network


class Command(DaphneCommand):
    """Daphne's development server, with the same refusal and the same links as `start`."""

    addr: str
    port: str

    def run(self, **options: Any) -> None:
        # The reloader's child is the one that serves, and claims the folder for good.
        claim.claim()
        claim.release()
        address = network.free_address(self.addr, int(self.port))
        settings.RUMMY_SHARE_URL = network.share_url(address, int(self.port))
        super().run(**options)
