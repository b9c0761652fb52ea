"""Renaming, reordering and swapping players. A seat keeps its scores through all three."""

from collections.abc import Sequence
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from games import results
from games.accounts.models import Player, User
from games.models import Match, Seat
from games.web.refusals import Refused
from games.web.text import name_key

from .models import Change
from .roster import renamed, roster_of
from .writing import conclude, writing

# For each seat in order: its id, and its player's id and name.
Seating = list[dict[str, Any]]


def reseat(user: User, match: Match, order: Sequence[tuple[Seat, Player | str]]) -> None:
    """Put the seats in this order, each with a player or, outside a league, a typed name."""
    with writing(user, match):
        seats = named_seats(match)
        seated = {seat.name: seat.player for seat in seats}
        owner = match.created_by or user

        def player_for(seat: Seat, who: Player | str) -> Player:
            if isinstance(who, Player):
                return who
            others = {name_key(other.name): other.player for other in seats if other != seat}
            return seated.get(who) or others.get(name_key(who)) or renamed(seat.player, who, owner)

        before = _seating([(seat, seat.player) for seat in seats])
        after = _seating([(seat, player_for(seat, who)) for seat, who in order])
        if after != before:
            put_seating(match, after)
            conclude(user, match, Change.Kind.PLAYERS, before=before, after=after)


def put_seating(match: Match, seating: Seating) -> None:
    old = named_seats(match)
    by_id = {seat.pk: seat for seat in old}
    if sorted(row["seat"] for row in seating) != sorted(by_id):
        raise Refused(_("Every seat needs exactly one place in the order."))
    seats = [by_id[row["seat"]] for row in seating]
    players = _allowed_players(match, old, [row["player"] for row in seating])
    results.check_distinct(players)
    pairs = zip(seats, players, strict=True)
    results.change_players([(seat, player) for seat, player in pairs if seat.player != player])
    # Numbers are unique at every row of an update, so they step aside first.
    match.seats.update(number=F("number") + len(seats))
    for number, seat in enumerate(seats):
        seat.number = number
    Seat.objects.bulk_update(seats, ["number"])
    match.first_dealer = old[match.first_dealer].number
    match.save(update_fields=["first_dealer"])


def named_seats(match: Match) -> list[Seat]:
    return list(match.seats.select_related("player__merged_into"))


def _seating(order: Sequence[tuple[Seat, Player]]) -> Seating:
    return [{"seat": seat.pk, "player": player.pk, "name": player.label} for seat, player in order]


def _allowed_players(match: Match, seats: Sequence[Seat], ids: Sequence[int]) -> list[Player]:
    roster = roster_of(match)
    if roster is None:
        allowed = Player.objects.in_bulk(ids)
    else:
        allowed = {player.pk: player for player in (*roster, *(seat.player for seat in seats))}
    if set(ids) <= set(allowed):
        return [allowed[pk] for pk in ids]
    if roster is None:
        raise Refused(_("One of those players has been deleted."))
    raise Refused(_("A match in a league takes only that league’s players."))
