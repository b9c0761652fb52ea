"""Opening a pad that a device has begun by itself, under an address that the device chose."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from games import keepers, results
from games.accounts.models import Player, User
from games.engine.rules import Rules
from games.models import Match
from games.permissions import SCORE
from games.web.locks import lock

from .matches import follow_up, rematch_of
from .roster import player_named
from .writing import require


@dataclass(frozen=True)
class Start:
    slug: str
    record_id: str
    # In seating order: each name, with its player's id where the device knew one.
    players: Sequence[tuple[str, int | None]]
    rules: Rules
    played_on: datetime.date
    first_dealer: int = 0
    # The key of a keeper's `Offer`, and the slug of the match that this one follows.
    league: str = ""
    earlier: str = ""


@transaction.atomic
def start_pad(user: User, start: Start) -> Match:
    """A repeat changes nothing. A rematch that another device has begun too is that device's."""
    earlier = Match.objects.filter(slug=start.earlier, kind=Match.Kind.PAPER).first()
    if earlier:
        lock(earlier)
    if match := Match.with_hidden.filter(slug=start.slug).first():
        require(user, SCORE, match)
        return match
    # Its rounds are worth keeping even if the earlier match has been deleted or closed to us.
    if earlier and user.has_perm(SCORE, earlier):
        return _rematch(user, earlier, start)
    if not start.league:
        return _open(user, start, [player_named(user, name) for name, _id in start.players])
    players = keepers.plugged_in.admit(user, start.league, [pk for _name, pk in start.players])
    match = _open(user, start, players)
    keepers.plugged_in.keep_new(start.league, match)
    return match


def _rematch(user: User, earlier: Match, start: Start) -> Match:
    other = rematch_of(earlier)
    if other and _is_the_same(other, start) and user.has_perm(SCORE, other):
        return other
    seats = list(earlier.seats.select_related("player"))
    by_id = {seat.player_id: seat.player.person for seat in seats}
    by_name = {seat.name: seat.player.person for seat in seats}
    owner = earlier.created_by or user
    players = [
        by_id.get(pk or 0) or by_name.get(name) or player_named(owner, name)
        for name, pk in start.players
    ]
    match = _open(user, start, players)
    follow_up(earlier, match, start.played_on)
    return match


def _is_the_same(match: Match, start: Start) -> bool:
    """The device names seats by the order in which they were made, so that must agree too."""
    names = [seat.name for seat in match.seats.select_related("player").order_by("pk")]
    is_under_way = not match.is_over and match.played_on == start.played_on
    return is_under_way and names == [name for name, _id in start.players]


def _open(user: User, start: Start, players: Sequence[Player]) -> Match:
    return results.create_match(
        Match.Kind.PAPER,
        players,
        start.rules,
        created_by=user,
        slug=start.slug,
        record_id=start.record_id,
        played_on=start.played_on,
        first_dealer=start.first_dealer % len(players),
    )
