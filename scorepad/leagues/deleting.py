"""Deleting a league: it vanishes in one short transaction, and its rows follow in pieces."""

import threading

from django.db import connection, transaction

from games.accounts.models import Player
from games.live.pieces import delete_in_pieces
from games.models import Match
from games.web import broadcast

from .models import League

# Nobody notices the wait while this many matches are removed.
FEW = 100


@transaction.atomic
def withdraw(league: League) -> None:
    """Its pages, links and matches are shut, and its name is free. `clear` does the rest."""
    if league.locked().deleted:
        raise League.DoesNotExist("The league has been deleted.")
    League.objects.filter(pk=league.pk).update(deleted=True)
    league.links.all().delete()
    broadcast.changed(league)


def clear(league_id: int) -> None:
    """Remove the rows of a withdrawn league. Safe to repeat."""
    league = League.with_deleted.filter(pk=league_id, deleted=True)
    matches = Match.with_hidden.filter(entry__league__in=league)
    # First those that somebody may still be playing.
    delete_in_pieces(matches.filter(entry__finished=False))
    delete_in_pieces(matches)
    delete_in_pieces(Player.objects.filter(member__league__in=league, seats=None))
    # A match that slipped in meanwhile keeps the league for the next time.
    delete_in_pieces(league.filter(entries=None))


def clear_soon(league: League) -> None:
    """Clear a small league now, and leave a large one to a thread."""

    def apart() -> None:
        try:
            clear(league.pk)
        finally:
            connection.close()

    if league.entries.all()[FEW:].exists():
        threading.Thread(target=apart, name="deleting", daemon=True).start()
    else:
        clear(league.pk)


def clear_all_deleted() -> None:
    """Finish the deletions that were cut off."""
    for league in League.with_deleted.filter(deleted=True):
        clear(league.pk)
