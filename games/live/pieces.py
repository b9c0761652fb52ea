"""Writing much without making anyone wait: SQLite has one writer at a time."""

import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import QuerySet

from games.models import Match
from games.web.locks import lock

from .models import Connection, Table

T = TypeVar("T")

# The processor seconds for one piece, and the rest after it as a share of the time that it took.
WITH_PLAYERS = (0.016, 2.5)
ALONE = (0.12, 0.15)
LARGEST, LONGEST_REST = 400, 1.0
# Looking for dependants takes most of a piece's time however small it is.
FEWEST_DELETED = 20


def in_pieces(items: Sequence[T], smallest: int = 1) -> Iterator[Sequence[T]]:
    """Pieces for one transaction each, sized by the work that the last one took.

    Not by the clock: on a busy machine the pieces would shrink until all was overhead.
    """
    start, size = 0, max(4, smallest)
    while start < len(items):
        began, worked = time.monotonic(), time.thread_time()
        yield items[start : start + size]
        took, work = time.monotonic() - began, max(time.thread_time() - worked, 0.001)
        start += size
        crowded = connection.vendor == "sqlite" and Connection.objects.exists()
        aim, rest = WITH_PLAYERS if crowded else ALONE
        size = max(smallest, min(round(size * aim / work), size * 2, LARGEST))
        if start < len(items):
            time.sleep(min(rest * took, LONGEST_REST))


def lock_to_delete(rows: QuerySet[Any], pks: Sequence[int]) -> QuerySet[Any]:
    """Hold the rows with these ids, and give those of them that are still among `rows`."""
    tables = [Table.objects.filter(pk__in=pks)] if rows.model is Match else []
    lock(rows.model._base_manager.filter(pk__in=pks), *tables)
    return rows.filter(pk__in=pks)


def delete_in_pieces(rows: QuerySet[Any], meanwhile: Callable[[], object] = lambda: None) -> None:
    """If it is cut off, another call finishes the work."""
    for piece in in_pieces(list(rows.values_list("pk", flat=True)), FEWEST_DELETED):
        with transaction.atomic():
            lock_to_delete(rows, piece).delete()
            meanwhile()
