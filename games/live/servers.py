"""Each process's heartbeat: it finds processes that died, and time when none was running."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, Q
from django.utils import timezone

from games.web.locks import lock

from . import presence
from .models import Connection, Server, Table

BEAT = timedelta(seconds=2)
DOWN_AFTER = 2 * BEAT
DEAD_AFTER = 5 * BEAT
TABLES_AT_ONCE = 25


@transaction.atomic
def beat() -> bool:
    """True if another process has just been found dead."""
    lock(Server.objects.all())
    beats = list(Server.objects.values_list("beat_at", flat=True))
    now = timezone.now()
    if beats and (silence := now - max(beats)) > DOWN_AFTER:
        _give_back(silence)
        # The others may have been cut off from the database too; they get time to show up.
        Server.objects.filter(beat_at__gt=max(beats) - DEAD_AFTER).update(beat_at=now - DOWN_AFTER)
    Server(name=presence.THIS_SERVER, beat_at=now).save()
    dead, _ = Server.objects.filter(beat_at__lt=now - DEAD_AFTER).delete()
    return bool(dead)


def drop_connections_of_the_dead() -> bool:
    """At a few tables only, as moves wait meanwhile. True if there may be more."""
    dead = Connection.objects.exclude(server__in=Server.objects.values("pk"))
    tables = list(dead.values_list("table_id", flat=True).distinct()[:TABLES_AT_ONCE])
    presence.drop(dead.filter(table__in=tables))
    return len(tables) == TABLES_AT_ONCE


def _give_back(lost: timedelta) -> None:
    """Nobody could move while the server was down or asleep, so every running clock gains that."""
    Table.objects.filter(due_at__isnull=False, deadline__isnull=False).update(
        deadline=F("deadline") + lost, version=F("version") + 1, stamp=F("stamp") + 1
    )
    # Nor was a match abandoned meanwhile.
    binding = Q(by_agreement=True) | Q(among_strangers=True)
    Table.objects.filter(binding, due_at__isnull=False).update(
        host_left_at=F("host_left_at") + lost
    )
