"""The folders in which a backup is put together or unpacked."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from filelock import FileLock

PREFIX = ".partial-"
# Held while the folder is in use. The system frees it when the process ends, however it ends.
IN_USE = "in-use.lock"
OUR_FILES = (IN_USE, "rummy.sqlite3", "backup.zip")


def _one_at_a_time() -> FileLock:
    """Or a folder could be cleared away between its making and its locking."""
    return FileLock(settings.RUMMY_DATA_DIR / "partial.lock")


def clear_abandoned(*elsewhere: Path) -> None:
    """Remove what killed backups and restores have left, in the data folder and `elsewhere`."""
    parents = {settings.RUMMY_DATA_DIR, settings.RUMMY_DATA_DIR / "backups", *elsewhere}
    with _one_at_a_time():
        for path in [path for parent in parents for path in parent.glob(f"{PREFIX}*")]:
            with suppress(OSError):  # Among them the time-out on a folder that is in use.
                if all(file.name.startswith(OUR_FILES) for file in path.iterdir()):
                    with FileLock(path / IN_USE, timeout=0):
                        pass
                    shutil.rmtree(path)


@contextmanager
def folder(parent: Path) -> Iterator[Path]:
    clear_abandoned(parent)
    with ExitStack() as stack:
        with _one_at_a_time():
            made = TemporaryDirectory(dir=parent, prefix=PREFIX, ignore_cleanup_errors=True)
            path = Path(stack.enter_context(made))
            stack.enter_context(FileLock(path / IN_USE))
        yield path
