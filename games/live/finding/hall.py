"""The lobbies that are open to someone without a link, and the lock for seating people in them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from games.models import Match, Seat
from games.web.locks import lock

from ..models import Departure, Hall, Table
from ..strangers import kept_from

# One missed start may be a bad connection.
NO_SHOWS_FORGIVEN = 1


@contextmanager
def in_the_hall() -> Iterator[None]:
    """A transaction that no other search, challenge or block runs beside, in any process.

    Locking tables is not enough: two people who search at once have no table yet.
    """
    with transaction.atomic():
        lock(Hall.objects.get_or_create(pk=1)[0])
        yield


def lobbies(*openings: str) -> QuerySet[Table]:
    """The one that has waited longest first."""
    # Having no round is what the index knows them by.
    waiting = Table.objects.filter(round=None, match__status=Match.Status.WAITING)
    return waiting.filter(opening__in=openings).select_related("match").order_by("pk")


def shut_out(tables: Sequence[Table]) -> dict[int, set[int]]:
    """For each table, who is not offered a seat: those at it, kept from them, or sent away."""
    closed_to: dict[int, set[int]] = {table.pk: set() for table in tables}
    seats = Seat.objects.filter(match__in=closed_to).values_list("match", "holder", "player__user")
    seated = {(table, person) for table, *people in seats for person in people if person}
    apart = kept_from({person for _table, person in seated})
    for table, person in seated:
        closed_to[table] |= {person, *apart[person]}
    departures = Departure.objects.filter(table__in=closed_to)
    counted = Counter(departures.values_list("table", "user", "reason"))
    for (table, person, reason), times in counted.items():
        stays_away = reason == Departure.Reason.NO_SHOW and times > NO_SHOWS_FORGIVEN
        if stays_away or reason == Departure.Reason.REMOVED:
            closed_to[table].add(person)
    return closed_to
