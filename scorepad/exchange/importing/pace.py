"""Writing much without making anyone wait: SQLite has one writer at a time."""

import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from django.db import connection

from games.live.models import Connection

T = TypeVar("T")

# The seconds that one piece should take, and the rest after it as a share of what it took.
WITH_PLAYERS = (0.012, 1.0)
ALONE = (0.12, 0.15)
LARGEST, LONGEST_REST = 400, 1.0


def in_pieces(items: Sequence[T]) -> Iterator[Sequence[T]]:
    """Pieces for one transaction each, sized by how long the last one took."""
    start, size = 0, 4
    while start < len(items):
        began = time.monotonic()
        yield items[start : start + size]
        took = max(time.monotonic() - began, 0.001)
        start += size
        crowded = connection.vendor == "sqlite" and Connection.objects.exists()
        aim, rest = WITH_PLAYERS if crowded else ALONE
        size = max(1, min(round(size * aim / took), size * 2, LARGEST))
        if start < len(items):
            time.sleep(min(rest * took, LONGEST_REST))
