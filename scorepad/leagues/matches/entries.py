"""Putting matches into a league."""

import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models.signals import pre_save

from games import results
from games.accounts.models import User
from games.live.writes import redraw
from games.models import Match, Seat
from games.web import broadcast

from ..models import Change, Entry, League
from ..standings import cache


@transaction.atomic
def enter(league: League, match: Match, **details: Any) -> Entry:
    """Count `match` in the league from now on. `details` are other fields of Entry."""
    (entry,) = enter_all(league, [Entry(match=match, **details)])
    broadcast.changed(league)
    if match.is_over:
        follow(entry, match)
    return entry


@transaction.atomic
def enter_imported(
    league: League, matches: Sequence[Match], *, hidden: bool = False
) -> list[Entry]:
    """Add settled matches between members, each after those of its day that are there already.

    Hidden ones count nowhere until they are updated to `hidden=False`, with `cache.invalidate`.
    """
    seats = defaultdict(list)
    for seat in Seat.objects.filter(match__in=matches):
        seats[seat.match_id].append(seat)
    entries = [
        Entry(
            match=match,
            hidden=hidden,
            imported=True,
            finished=match.status == Match.Status.FINISHED,
            outcome=outcome_of(match, seats[match.pk]),
        )
        for match in matches
    ]
    enter_all(league, entries)
    if not hidden:
        cache.invalidate(league)
    return entries


def enter_all(league: League, entries: Sequence[Entry]) -> list[Entry]:
    """Store new entries, in this order. The caller announces the change."""
    positions = take_positions(league.locked(), len(entries))
    for entry, position in zip(entries, positions, strict=True):
        entry.league, entry.position = league, position
        entry.record_id, entry.day = entry.match.record_id, entry.day or entry.match.played_on
    return Entry.objects.bulk_create(entries)


def follow(entry: Entry, match: Match, by: User | None = None) -> None:
    """Settle a match that was changed away from its own pad or table, and read its entry again."""
    results.settle(match, by)
    redraw(match)
    entry.refresh_from_db()


def outcome_of(match: Match, seats: Iterable[Seat]) -> dict[str, Any]:
    if match.status != Match.Status.FINISHED:
        return {"stopped": True} if match.stopped else {}
    return {
        "rated": match.rated,
        "seats": [[seat.player_id, seat.total, seat.place, seat.rounds_won] for seat in seats],
    }


def take_positions(held: League, count: int) -> range:
    """The next turns in a league that was read under its lock."""
    first = held.last_position + 1
    held.last_position += count
    held.save(update_fields=["last_position"])
    return range(first, first + count)


@contextmanager
def edited_by(user: User | None) -> Iterator[None]:
    """Sign the changes of results that this thread logs without a name while the block runs.

    For programs written against release 1.0.0. Others pass `by` to `settle`.
    """
    thread = threading.current_thread()

    def sign(instance: Change, **_: Any) -> None:
        is_ours = threading.current_thread() is thread and instance.user_id is None
        if is_ours and instance.action in ("corrected", "reopened", "redated"):
            instance.user = user

    pre_save.connect(sign, Change)
    try:
        yield
    finally:
        pre_save.disconnect(sign, Change)
