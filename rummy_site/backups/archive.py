"""Write and restore a backup: a zip of an SQLite file and the secret keys.

Sign-ins are signed with the key, and a guest has nothing but their sign-in.
"""

import os
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, connection

from rummy_site.backups import kept_settings, rows, scratch
from rummy_site.server import schema

DATABASE = "rummy.sqlite3"
KEY, PUSH_KEY = "secret_key", "push_key"


def _snapshot(file: Path) -> None:
    """The database at one moment. Players go on writing meanwhile."""
    if connection.vendor == "sqlite":
        with (
            closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=20)) as live,
            closing(sqlite3.connect(file)) as copy,
        ):
            live.backup(copy)
    else:
        with rows.opened(file) as alias:
            schema.migrate(alias)
            rows.replace_all(DEFAULT_DB_ALIAS, alias)


def write(path: Path) -> None:
    """The file appears whole or not at all, readable by its owner alone."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with scratch.folder(path.parent) as folder:
        database, packed = Path(folder, DATABASE), Path(folder, "backup.zip")
        _snapshot(database)
        packed.touch(mode=0o600)
        with packed.open("wb") as stream:
            with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.write(database, DATABASE)
                archive.writestr(KEY, settings.SECRET_KEY)
                archive.writestr(PUSH_KEY, settings.RUMMY_PUSH_KEY)
                kept_settings.add_to(archive)
            stream.flush()
            os.fsync(stream.fileno())
        packed.replace(path)


def is_sound(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(database)) as copy:
            copy.execute("SELECT 1 FROM django_migrations")
            return bool(copy.execute("PRAGMA quick_check").fetchall() == [("ok",)])
    except sqlite3.DatabaseError:
        return False


@contextmanager
def unpacked(path: Path) -> Iterator[tuple[Path, dict[str, str]]]:
    """A backup's database, checked and brought up to this release, and its keys by file name."""
    refusal = CommandError(f"{path} is not a Carousel Rummy backup, or it is damaged.")
    with scratch.folder(settings.RUMMY_DATA_DIR) as folder:
        try:
            with zipfile.ZipFile(path) as archive:
                database = Path(archive.extract(DATABASE, folder))
                # Release 1.0.0 had no key for notifications.
                names = {KEY} | ({PUSH_KEY} & set(archive.namelist()))
                keys = {name: archive.read(name).decode() for name in names}
            if not is_sound(database):
                raise refusal
        except (zipfile.BadZipFile, zlib.error, KeyError, ValueError, RuntimeError):
            raise refusal from None
        with rows.opened(database) as alias:
            schema.migrate(alias)
        yield database, keys


def put_back(database: Path, keys: dict[str, str]) -> None:
    if connection.vendor == "sqlite":
        # The file itself is replaced, so this also works when the old one is beyond reading.
        connection.close()
        live = Path(connection.settings_dict["NAME"])
        for leftover in ("-wal", "-shm"):
            Path(f"{live}{leftover}").unlink(missing_ok=True)
        arriving = Path(shutil.move(database, f"{live}.restoring"))
        arriving.replace(live)
    else:
        schema.migrate()
        with rows.opened(database) as alias:
            rows.replace_all(alias, DEFAULT_DB_ALIAS)
    for name, key in keys.items():
        key_file = settings.RUMMY_DATA_DIR / name
        key_file.touch(mode=0o600)
        key_file.write_text(key)
