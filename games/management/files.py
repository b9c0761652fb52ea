import sys
from pathlib import Path

from django.core.management.base import CommandError

MAX_BYTES = 200 * 1024 * 1024


def read_input(name: str) -> bytes:
    """The bytes of the file that a command was given; `-` is standard input."""
    try:
        if name == "-":
            content = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(name).open("rb") as file:
                content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from error
    if len(content) > MAX_BYTES:
        raise CommandError(f"{name} is larger than {MAX_BYTES // 2**20} MB. Split it.")
    return content


def write_output(path: Path, content: bytes) -> None:
    """For `--output`. A shell's `>` may change the bytes: PowerShell's does."""
    try:
        path.write_bytes(content)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from error
