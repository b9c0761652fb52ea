"""Keep a damaged SQLite database as it is, for whoever may recover its newest matches.

They are in its write-ahead log, which SQLite may fold in or delete on opening the database.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection

from rummy_site.backups import archive, automatic, scratch


def _log_of(database: Path) -> Path:
    return Path(f"{database}-wal")


def _copy(database: Path, target: Path) -> None:
    for old, new in ((database, target), (_log_of(database), _log_of(target))):
        if old.exists():
            shutil.copy(old, new)


def _is_whole(database: Path) -> bool:
    has_log = _log_of(database).exists() and _log_of(database).stat().st_size > 0
    try:
        with closing(sqlite3.connect(database)) as opened:
            has_tables = opened.execute("SELECT 1 FROM sqlite_master").fetchall()
    except sqlite3.DatabaseError:
        return False
    return archive.is_sound(database) if has_tables else not has_log


def set_aside() -> Path | None:
    """Where the database was copied to, if it is damaged. Only a copy of it is opened."""
    if connection.vendor != "sqlite":
        return None
    live = Path(connection.settings_dict["NAME"])
    with scratch.folder(settings.RUMMY_DATA_DIR) as folder:
        _copy(live, folder / archive.DATABASE)
        if _is_whole(folder / archive.DATABASE):
            return None
    kept = automatic.dated("damaged").with_suffix(".sqlite3")
    kept.parent.mkdir(exist_ok=True)
    _copy(live, kept)
    return kept
