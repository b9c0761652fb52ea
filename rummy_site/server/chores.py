"""Once a day: a backup on SQLite, then the clean-up."""

import asyncio
import logging

from django.core.cache import cache
from django.db import connections
from django.utils import timezone

from rummy_site import abandoned
from rummy_site.backups import automatic

logger = logging.getLogger(__name__)

# A laptop sleeps and is started at odd hours, so look often whether today's work is done.
LOOK_EVERY = 15 * 60
DAY = 24 * 60 * 60


def do_what_is_due() -> None:
    try:
        # If the backup fails, nothing is removed.
        automatic.take_daily()
        # Of several processes, the first to ask does the work.
        if cache.add(f"cleaned-up:{timezone.localdate()}", True, DAY):
            abandoned.clean_up()
    except Exception:
        logger.exception("The daily backup or clean-up failed.")
    finally:
        connections.close_all()


async def keep_doing() -> None:
    while True:
        # Not the thread that the sockets share: a backup would hold up every table.
        await asyncio.to_thread(do_what_is_due)
        await asyncio.sleep(LOOK_EVERY)
