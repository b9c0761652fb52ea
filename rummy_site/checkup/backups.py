"""Whether there is a recent backup that can be read, and room for the next."""

import shutil
import time
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from django.db import connection

from rummy_site.backups import archive
from rummy_site.checkup import Finding, note, ok, problem

DAY = 24 * 60 * 60
OLDEST_DAYS = 2
MEGABYTE = 1_000_000
SPARE_BYTES = 200 * MEGABYTE


def _remedy() -> str:
    if connection.vendor != "sqlite" or not settings.RUMMY_DAILY_CHORES:
        return "This set-up takes none by itself: run `backup` now, and every day from cron."
    return "The server takes one each day that it runs, or logs why not. `backup` takes one now."


def _is_whole(backup: Path) -> bool:
    try:
        with zipfile.ZipFile(backup) as packed:
            return {archive.DATABASE, archive.KEY} <= set(
                packed.namelist()
            ) and not packed.testzip()
    except (zipfile.BadZipFile, zlib.error, EOFError):
        return False


def findings(folder: Path) -> Iterator[Finding]:
    free = shutil.disk_usage(settings.RUMMY_DATA_DIR).free
    if free < SPARE_BYTES:
        yield problem(f"The disk has only {free // MEGABYTE} MB left. Make room on it.")
    newest = max(folder.glob("*.zip"), key=lambda path: path.stat().st_mtime, default=None)
    if newest is None:
        yield problem(f"There is no backup in {folder}. {_remedy()}")
    elif not _is_whole(newest):
        yield problem(f"The newest backup, {newest}, is damaged. `backup` takes another.")
    elif (days := int((time.time() - newest.stat().st_mtime) // DAY)) >= OLDEST_DAYS:
        yield problem(f"The newest backup is {days} days old. {_remedy()}")
    else:
        yield ok(f"The newest is recent and whole: {newest}")
        if newest.stat().st_dev == settings.RUMMY_DATA_DIR.stat().st_dev:
            yield note("It shares a disk with the data. Copy one elsewhere now and then.")
