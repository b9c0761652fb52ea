"""The settings in a backup: those of the settings file that hold no password."""

import json
import logging
import shlex
import zipfile
import zlib
from pathlib import Path

from django.core.management import CommandError

from rummy_site import environment, settings_file

logger = logging.getLogger(__name__)

NAME = "settings.json"


def _present() -> dict[str, str]:
    kept = settings_file.read(environment.file())
    return {name: each.value for name, each in kept.items() if each.value}


def add_to(archive: zipfile.ZipFile) -> None:
    """A password is listed with no value, so that a restore can say what is missing."""
    try:
        present = _present()
    except SystemExit as problem:
        # The file was spoilt while the server ran. That must stop neither it nor the backup.
        logger.warning("This backup has no settings. %s", problem)
        return
    if present:
        hidden = dict.fromkeys(settings_file.SECRETS & set(present))
        archive.writestr(NAME, json.dumps(present | hidden, indent=2, ensure_ascii=False))


def read(backup: Path) -> dict[str, str | None]:
    try:
        with zipfile.ZipFile(backup) as archive:
            return dict(json.loads(archive.read(NAME))) if NAME in archive.namelist() else {}
    except (zipfile.BadZipFile, zlib.error, ValueError):
        raise CommandError(f"The settings in {backup} are damaged.") from None


def put_back(saved: dict[str, str | None]) -> list[str]:
    """Only into a folder with no settings: those that are there describe this machine.

    Returns what the host should be told.
    """
    present, news = _present(), []
    differing = {
        name: value for name, value in saved.items() if value and value != present.get(name)
    }
    listed = " ".join(f"{name}={shlex.quote(value)}" for name, value in differing.items())
    if differing and present:
        news.append(f"The settings here are unchanged. The backup's had: {listed}")
    elif differing:
        settings_file.save(environment.file(), differing)
        news.append(f"The backup's settings are now in {environment.file()}: {listed}")
    if missing := [name for name in saved if saved[name] is None and not environment.text(name)]:
        news.append(f"A backup holds no passwords. If you need them, set {', '.join(missing)}.")
    return news
