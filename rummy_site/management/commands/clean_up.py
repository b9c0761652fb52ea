from typing import Any

from rummy_site.abandoned import clean_up
from rummy_site.backups import scratch
from rummy_site.management.plain import PlainCommand


class Command(PlainCommand):
    help = "Remove abandoned guest data, and never a result. The server does this daily by itself."

    def handle(self, *args: Any, **options: Any) -> None:
        scratch.clear_abandoned()
        removed = clean_up()
        self.stdout.write(
            f"Removed: expired sign-ins {removed.sign_ins}, unplayed matches {removed.matches}, "
            f"unused names {removed.names}, guests {removed.guests}."
        )
