"""Once a day: a backup on SQLite, then the clean-up."""

import asyncio
import logging

from django.db import connections

from rummy_site.backups import automatic

logger = logging.getLogger(__name__)

# A laptop sleeps and is started at odd hours, so look often whether today's work is done.
LOOK_EVERY = 15 * 60


def do_what_is_due() -> None:
    for chore in (automatic.take_daily,):
        try:
            chore()
        except Exception:
            logger.exception("The daily %s failed, and will be tried again.", chore.__name__)
    connections.close_all()


async def keep_doing() -> None:
    while True:
        # Not the thread that the sockets share: a backup would hold up every table.
        await asyncio.to_thread(do_what_is_due)
        await asyncio.sleep(LOOK_EVERY)
