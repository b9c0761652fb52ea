"""What an organiser can do to a match that is in the league."""

import datetime
from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from games import results
from games.accounts.models import Player, User
from games.live.writes import redraw
from games.models import Match
from games.web import broadcast
from games.web.locks import lock
from games.web.refusals import Refused

from .. import history
from ..models import Entry
from ..permissions import ORGANISE, PLAY
from ..standings.cache import invalidate
from .entries import follow


def set_excluded(entry: Entry, excluded: bool, by: User | None) -> None:
    _set_flag(entry, "excluded", excluded, "excluded" if excluded else "included", by)


def set_deleted(entry: Entry, deleted: bool, by: User | None) -> None:
    _set_flag(entry, "deleted", deleted, "deleted" if deleted else "restored", by)


def may_note(entry: Entry, user: User) -> bool:
    """Its own players may, however old it is, as a note changes no figure."""
    if user.has_perm(ORGANISE, entry.league):
        return True
    played = any(seat.player.person.user_id == user.pk for seat in entry.match.seats.all())
    return played and not entry.deleted and user.has_perm(PLAY, entry.league)


@transaction.atomic
def set_note(entry: Entry, note: str, by: User | None) -> None:
    entry.league.locked(entry)
    if entry.note != note:
        entry.note = note
        entry.save(update_fields=["note"])
        history.log(entry, "noted", by)


@transaction.atomic
def redate(entry: Entry, day: datetime.date, by: User | None) -> None:
    """Move the match to the end of another day."""
    lock(entry.match)
    Match.objects.filter(pk=entry.match_id).update(played_on=day)
    follow(entry, entry.match, by)


@transaction.atomic
def reorder(entry: Entry, *, earlier: bool, by: User | None) -> None:
    """Change places with the match before or after it on the same day."""
    league = entry.league.locked(entry)
    that_day = league.entries.listed().filter(day=entry.day, finished=True)
    if earlier:
        other = that_day.filter(position__lt=entry.position).last()
    else:
        other = that_day.filter(position__gt=entry.position).first()
    if other is None:
        raise Refused(_("It can go no further on that day. Change its date instead."))
    if other.season != entry.season:
        raise Refused(_("A season was closed between those two matches, so they keep their order."))
    entry.position, other.position = other.position, entry.position
    Entry.objects.bulk_update([entry, other], ["position"])
    invalidate(league)
    history.log(entry, "earlier" if earlier else "later", by)


@transaction.atomic
def reseat(entry: Entry, players: Sequence[Player], by: User | None) -> None:
    """Give each seat, with its scores, to the person who really sat there."""
    lock(entry.match)
    seat_players(entry.match, players)
    follow(entry, entry.match, by)


def seat_players(match: Match, players: Sequence[Player]) -> None:
    """The caller holds the league, so that no merge makes two of them one person meanwhile."""
    current = Player.objects.exclude(member__hidden=True).in_bulk([player.pk for player in players])
    if any(player.pk not in current for player in players):
        raise Refused(_("One of those players has been deleted."))
    players = [current[player.pk] for player in players]
    results.check_distinct(players)
    moves = [
        (seat, player)
        for seat, player in zip(match.seats.all(), players, strict=True)
        if seat.player.person != player.person
    ]
    results.change_players(moves)


@transaction.atomic
def _set_flag(entry: Entry, flag: str, value: bool, action: str, by: User | None) -> None:
    league = entry.league.locked(entry.match)
    broadcast.changed(entry.match)
    redraw(entry.match)
    setattr(entry, flag, value)
    if Entry.objects.filter(pk=entry.pk, **{flag: not value}).update(**{flag: value}):
        invalidate(league)
        history.log(entry, action, by)
