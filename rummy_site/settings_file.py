"""The file in the data folder that keeps settings from one start to the next."""

import io
import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import dotenv
from dotenv.parser import parse_stream
from filelock import FileLock

NAME = "settings.env"
# These may hold a password, so they are never printed, and never put into a backup's settings.
SECRETS = {"DATABASE_URL", "EMAIL_URL", "REDIS_URL", "RUMMY_PUSH_KEY", "RUMMY_SECRET_KEY"}


class Setting(NamedTuple):
    value: str
    line: int


class BadLine(SystemExit):
    """Ends the process with one line. It never quotes a value, which may be a password."""

    def __init__(self, path: Path, line: int, problem: str) -> None:
        super().__init__(f"{path}, line {line}: {problem}")


def why_unfit(name: str, value: str) -> str:
    """What a lost quotation mark, or a word processor's, has made of a value."""
    if "\n" in value or value.startswith(("“", "‘", "„", "«")):
        return f"{name} must be on one line, in plain quotation marks or in none."
    return ""


def _parse(text: str, path: Path) -> dict[str, Setting]:
    """dotenv's own readers skip a line that they cannot read, and expand a $ in a password."""
    found: dict[str, Setting] = {}
    for name, value, original, is_unreadable in parse_stream(io.StringIO(text)):
        blank_lines = original.string.removesuffix(original.string.lstrip()).count("\n")
        line = original.line + blank_lines
        if is_unreadable or (name and value is None):
            raise BadLine(path, line, "Write NAME=value, or begin a comment with #.")
        if not name or value is None:
            continue
        if problem := why_unfit(name, value):
            raise BadLine(path, line, problem)
        if name in found and found[name].value != value:
            raise BadLine(path, line, f"{name} is set on line {found[name].line} too. Keep one.")
        found[name] = Setting(value, line)
    return found


def read(path: Path) -> dict[str, Setting]:
    if not os.path.isfile(path):  # noqa: PTH113 (Path's raises if the folder is closed to us)
        return {}
    try:
        return _parse(path.read_text("utf-8-sig"), path)
    except UnicodeError:
        raise SystemExit(f"{path} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise SystemExit(f"Cannot read {path}: {error.strerror}.") from None


def save(path: Path, changes: Mapping[str, str]) -> None:
    """An empty value removes its line. Comments and the other lines stay."""
    with FileLock(path.with_suffix(".lock")):
        for name, value in changes.items():
            if value:
                dotenv.set_key(path, name, value, quote_mode="auto", encoding="utf-8")
            elif name in read(path):
                dotenv.unset_key(path, name, encoding="utf-8")
