"""Whom a user has come across, each under the name by which they met."""

from django.db.models import Q, QuerySet

from games import keepers
from games.accounts.models import Player, User
from games.models import Seat
from games.permissions import seats_of

from ..models import Opening
from .hall import lobbies

SEATS_READ, MOST_LISTED = 200, 40


def known_people(user: User) -> list[Player]:
    """Those whom `user` may challenge: the latest opponents first, and then league mates."""
    latest = _opponents(user).select_related("player__user").order_by("-match__ended_at", "pk")
    mates = keepers.plugged_in.fellows(user).select_related("user").order_by("name", "pk")
    seen, people = set(user.blocks.values_list("blocked", flat=True)), []
    for player in [*(seat.player for seat in latest[:SEATS_READ]), *mates[:MOST_LISTED]]:
        if player.user_id and player.user_id not in seen:
            seen.add(player.user_id)
            people.append(player)
    return people[:MOST_LISTED]


def to_challenge(user: User, player_id: int) -> Player | None:
    played = Q(pk__in=_opponents(user).values("player"))
    return _someone_else(user, player_id, played | Q(pk__in=keepers.plugged_in.fellows(user)))


def to_block(user: User, player_id: int) -> Player | None:
    """Also someone at a table that has not finished, and someone whose challenge is waiting."""
    challenges = lobbies(Opening.CHALLENGE).filter(challenged__user=user).values("match")
    met = Q(match__in=seats_of(user).values("match")) | Q(match__in=challenges)
    seated = Q(pk__in=Seat.objects.filter(met).values("player"))
    return _someone_else(user, player_id, seated | Q(pk__in=keepers.plugged_in.fellows(user)))


def are_strangers(user: User, other: User) -> bool:
    """Games among strangers, however many, make nobody a friend."""
    friendly = _opponents(user).exclude(match__table__among_strangers=True)
    mates = keepers.plugged_in.fellows(user)
    return not (friendly.filter(player__user=other).exists() or mates.filter(user=other).exists())


def league_name(user: User, other_id: int | None) -> str:
    """For someone who has given no name, but has picked theirs in a league of the other's."""
    if user.name or other_id is None:
        return ""
    as_known = (
        keepers.plugged_in.fellows(User(pk=other_id)).filter(user=user).order_by("pk").first()
    )
    return as_known.name if as_known else ""


def _opponents(user: User) -> QuerySet[Seat]:
    return Seat.objects.filter(
        match__in=seats_of(user).values("match"),
        match__ended_at__isnull=False,
        match__hidden=False,
        player__user__is_active=True,
    ).exclude(player__user=user)


def _someone_else(user: User, player_id: int, among: Q) -> Player | None:
    others = Player.objects.filter(user__is_active=True).exclude(user=user)
    return others.filter(among, pk=player_id).select_related("user").first()
