"""The folder that holds the database, the backups and the generated secret keys."""

import os
import secrets
import tempfile
from functools import cache
from pathlib import Path

import platformdirs
from filelock import BaseFileLock, FileLock


def location() -> Path:
    chosen = os.environ.get("RUMMY_DATA_DIR")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("carousel-rummy", appauthor=False)


def prepare(folder: Path) -> str:
    """Create the folder if need be. Return "" if it is usable, else a line that says why not."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        return (
            f"Cannot write to the data folder {folder} ({cause}). "
            "Set RUMMY_DATA_DIR to a folder that you can write to."
        )
    return ""


def secret_key(folder: Path, name: str = "secret_key") -> str:
    """The folder's key, made on first use. Processes that start together get the same one."""
    path = folder / name
    with FileLock(folder / f"{name}.lock"):
        path.touch(mode=0o600)
        key = path.read_text().strip()
        if not key:
            key = secrets.token_urlsafe(50)
            path.write_text(key)
    return key


@cache
def migration_lock(folder: Path) -> BaseFileLock:
    """One object for the process, so that whoever holds it may take it again."""
    return FileLock(folder / "migration.lock")
