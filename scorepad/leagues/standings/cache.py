"""Keeping the stored standings equal to a fresh calculation.

A result that comes after all others is added to them. Any other change only marks them stale,
which costs its writer nothing, and the next reader rebuilds them.
"""

import threading
from collections import defaultdict
from contextlib import nullcontext

from django.db import connection, transaction
from django.db.models import F, Q

from games.web import broadcast

from ..models import Entry, League, Rating, Standing
from ..people.spellings import member_ids
from .ledger import Ledger, Line, Result, results_of
from .ratings import Skill
from .tally import Tally

UNLOCKED_ATTEMPTS = 3

# Pages that all hear of one change share one rebuild.
_rebuilding: defaultdict[int, threading.Lock] = defaultdict(threading.Lock)


def invalidate(league: League) -> None:
    """Call this in the transaction of any change to what the standings are made from."""
    League.objects.filter(pk=league.pk).update(changes_made=F("changes_made") + 1)
    broadcast.changed(league)


def add_result(entry: Entry) -> None:
    """Count a match that did not count before."""
    league = entry.league.locked()
    if league.changes_counted == league.changes_made and league.entries.counted().last() == entry:
        _extend(league, entry)
        league.changes_counted += 1
    league.changes_made += 1
    broadcast.save(league, "changes_made", "changes_counted")


def hands_changed(league: League) -> None:
    """For a correction that leaves a counted match's totals and places as they were."""
    scorings = [league, *league.seasons.filter(closed=True)]
    if any(scoring.weighs_hands for scoring in scorings):
        invalidate(league)


def freshen(league: League) -> None:
    """Rebuild if need be. Whatever reads the stored standings calls this first."""
    if _is_fresh(league):
        return
    # Inside a transaction, the thread that we would wait for may be waiting for us.
    with nullcontext() if connection.in_atomic_block else _rebuilding[league.pk]:
        if not _is_fresh(league):
            rebuild(league)


def rebuild(league: League) -> None:
    """Calculate with no lock held, and store the figures unless something changed meanwhile."""
    for _attempt in range(UNLOCKED_ATTEMPTS):
        seen = League.objects.get(pk=league.pk)
        standings, ratings = _calculate(seen)
        with transaction.atomic():
            if league.locked().changes_made == seen.changes_made:
                _replace(seen, standings, ratings)
                return
    with transaction.atomic():
        seen = league.locked()
        _replace(seen, *_calculate(seen))


def _is_fresh(league: League) -> bool:
    return League.objects.filter(pk=league.pk, changes_counted=F("changes_made")).exists()


def _calculate(league: League) -> tuple[list[Standing], list[Rating]]:
    ledger = Ledger(league, member_ids(league))
    ledger.read_hands(league.entries.counted())
    for result in results_of(league.entries.counted()):
        ledger.add(result)
    return _rows(ledger)


def _replace(league: League, standings: list[Standing], ratings: list[Rating]) -> None:
    league.standings.all().delete()
    Rating.objects.filter(member__league=league).delete()
    Standing.objects.bulk_create(standings)
    Rating.objects.bulk_create(ratings)
    League.objects.filter(pk=league.pk).update(changes_counted=F("changes_made"))


def _extend(league: League, entry: Entry) -> None:
    lines = [Line(pk, place, total, won) for pk, total, place, won in entry.outcome["seats"]]
    ledger = Ledger(league, member_ids(league))
    ledger.read_hands(Entry.objects.filter(pk=entry.pk))
    result = Result(entry.pk, entry.day, entry.outcome["rated"], lines, entry.position)
    seated = [ledger.member_ids.get(line.player_id) for line in lines]
    stored = Standing.objects.filter(
        Q(season=None) | Q(season=ledger.season_of(result)), member__in=seated
    )
    ids = {}
    for standing in stored:
        ledger.tallies[standing.season_id, standing.member_id] = Tally(**standing.tally)
        ids[standing.season_id, standing.member_id] = standing.pk
    for rating in Rating.objects.filter(member__in=seated):
        ledger.skills[rating.pk] = Skill(**rating.skill)
    ledger.add(result)
    standings, ratings = _rows(ledger)
    for standing in standings:
        standing.pk = ids.get((standing.season_id, standing.member_id))
    Standing.objects.bulk_create(
        standings, update_conflicts=True, unique_fields=["id"], update_fields=["tally"]
    )
    Rating.objects.bulk_create(
        ratings, update_conflicts=True, unique_fields=["member"], update_fields=["skill"]
    )


def _rows(ledger: Ledger) -> tuple[list[Standing], list[Rating]]:
    standings = [
        Standing(league=ledger.league, season_id=season_id, member_id=member_id, tally=vars(tally))
        for (season_id, member_id), tally in ledger.tallies.items()
    ]
    ratings = [Rating(member_id=pk, skill=vars(skill)) for pk, skill in ledger.skills.items()]
    return standings, ratings
