"""Putting matches into a league, and keeping their entries in step with them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import transaction

from games.accounts.models import User
from games.models import Match, Seat
from games.web import broadcast

from .. import history
from ..models import Entry, League
from ..people.members import add_member, find_member, free_name, member_of
from ..standings import cache

# `result_changed` does not say who changed the result, and the history should.
editor: ContextVar[User | None] = ContextVar("editor", default=None)


@contextmanager
def edited_by(user: User | None) -> Iterator[None]:
    token = editor.set(user)
    try:
        yield
    finally:
        editor.reset(token)


@transaction.atomic
def enter(league: League, match: Match, **details: Any) -> Entry:
    """Count `match` in the league from now on. `details` are other fields of Entry."""
    entry = Entry.objects.create(
        league=league,
        match=match,
        record_id=match.record_id,
        day=match.played_on,
        position=_take_positions(league, 1)[0],
        **details,
    )
    follow(entry, match)
    broadcast.changed(league)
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
    entries = Entry.objects.bulk_create(
        Entry(
            league=league,
            match=match,
            record_id=match.record_id,
            day=match.played_on,
            position=position,
            hidden=hidden,
            imported=True,
            finished=match.status == Match.Status.FINISHED,
            outcome=_outcome(match, seats[match.pk]),
        )
        for match, position in zip(matches, _take_positions(league, len(matches)), strict=True)
    )
    if not hidden:
        cache.invalidate(league)
    return entries


def follow(entry: Entry, match: Match) -> None:
    """Take in the match as it now is, and pass any new or changed result on to the standings."""
    league = entry.league.locked()
    entry.refresh_from_db()
    seats = list(match.seats.select_related("player__member"))
    if match.is_over:
        _seat_members(league, seats)
    finished, outcome = match.status == Match.Status.FINISHED, _outcome(match, seats)
    if (finished, outcome, match.played_on) == (entry.finished, entry.outcome, entry.day):
        return
    was_counted, old_day, old_seats = entry.counts, entry.day, entry.outcome.get("seats")
    if finished and not entry.outcome and not entry.changes.filter(action="reopened").exists():
        # A match takes its turn when it first ends. Reopening it for a correction keeps that.
        entry.position = _take_positions(league, 1)[0]
        if match.kind == Match.Kind.ONLINE and match.ended_at and not entry.imported:
            match.played_on = league.day_of(match.ended_at)
            match.save(update_fields=["played_on"])
    elif match.played_on != old_day:
        entry.position = _take_positions(league, 1)[0]
        days = {"old_day": old_day.isoformat(), "new_day": match.played_on.isoformat()}
        history.log(entry, "redated", editor.get(), **days)
    entry.finished, entry.outcome, entry.day = finished, outcome, match.played_on
    entry.save()
    _log_result(entry, old_seats)
    if was_counted:
        cache.invalidate(league)
    elif entry.counts:
        cache.add_result(entry)
    else:
        broadcast.changed(league)


def _log_result(entry: Entry, old_seats: list[Any] | None) -> None:
    seats = entry.outcome.get("seats")
    if old_seats and not seats:
        history.log(entry, "reopened", editor.get(), before=old_seats)
    elif old_seats and seats != old_seats:
        history.log(entry, "corrected", editor.get(), before=old_seats, after=seats)
    elif seats and not old_seats and entry.changes.filter(action="reopened").exists():
        history.log(entry, "corrected", editor.get(), after=seats)


def _outcome(match: Match, seats: Iterable[Seat]) -> dict[str, Any]:
    if match.status != Match.Status.FINISHED:
        return {"stopped": True} if match.stopped else {}
    return {
        "rated": match.rated,
        "seats": [[seat.player_id, seat.total, seat.place, seat.rounds_won] for seat in seats],
    }


def _take_positions(league: League, count: int) -> range:
    last = league.locked().last_position
    League.objects.filter(pk=league.pk).update(last_position=last + count)
    return range(last + 1, last + count + 1)


def _seat_members(league: League, seats: Sequence[Seat]) -> None:
    """Give a member's name to anyone who sat down under a name from outside the league."""
    for seat in seats:
        player = seat.player
        if player.bot or (hasattr(player, "member") and player.member.league_id == league.pk):
            continue
        member = (player.user and member_of(league, player.user)) or find_member(
            league, player.name
        )
        if member is None or member.player in [other.player.person for other in seats]:
            member = add_member(league, free_name(league, player.name))
        seat.player = member.player
        seat.save(update_fields=["player"])
