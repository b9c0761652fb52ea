"""The backups that are taken unasked, into the data folder."""

import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from rummy_site.backups import archive

KEPT = 7


def folder() -> Path:
    return Path(settings.RUMMY_DATA_DIR, "backups")


def dated(kind: str) -> Path:
    return folder() / f"{kind}-{timezone.localtime():%Y-%m-%d-%H%M%S}.zip"


def has_data() -> bool:
    return bool(MigrationRecorder(connection).applied_migrations())


def take(kind: str) -> Path:
    """Write a backup, and keep only the newest of its kind."""
    path = dated(kind)
    archive.write(path)
    for old in sorted(folder().glob(f"{kind}-*.zip"))[:-KEPT]:
        old.unlink()
    return path


def take_daily() -> None:
    done = any(folder().glob(f"daily-{timezone.localdate()}-*.zip"))
    if connection.vendor == "sqlite" and not done:
        take("daily")


def take_before_migrating(using: str, plan: list[Any] | None = None, **_: Any) -> None:
    """Receives pre_migrate, so that a plain `migrate` is covered as well as `start`."""
    if plan and using == DEFAULT_DB_ALIAS and connection.vendor == "sqlite" and has_data():
        print(f"Backed up before upgrading the data: {take('before-upgrade')}", file=sys.stderr)
