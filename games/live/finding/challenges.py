"""A challenge: a lobby for two that one named person may start, or decline."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts.models import Player, User
from games.engine.cards import MIN_PLAYERS
from games.engine.rules import Rules
from games.models import Match, Seat
from games.push.notices import Message, notify, wording
from games.web.limits import HOUR, limit
from games.web.locks import lock
from games.web.refusals import Refused
from games.web.rules_form import length_of
from games.web.text import facts, isolate

from .. import seating, tables
from ..models import DAY, Block, Opening, Table
from ..strangers import TURN_SECONDS
from ..writes import changing
from . import people, search
from .hall import in_the_hall, lobbies

IN_AN_HOUR, TO_ONE_PERSON_IN_A_DAY = 20, 3
SHOWN = 5


class Challenge(NamedTuple):
    slug: str
    challenger: Player
    length: str


def challenge(user: User, player_id: int) -> Table:
    """The lobby in which `user` waits for the answer, or the game if both have asked.

    Someone who has been blocked gets a lobby like any other, but nobody is shown their challenge.
    """
    with in_the_hall():
        player = people.to_challenge(user, player_id)
        if player is None or player.user is None:
            raise Refused(_("You can challenge someone you have played, or a league mate."))
        other = player.user
        if user.blocks.filter(blocked=other).exists():
            raise Refused(_("You have blocked %(name)s.") % {"name": player.label})
        if theirs := _open_to(user).filter(owner=other).first():
            return accept(user, theirs.match.slug)
        if own := lobbies(Opening.CHALLENGE).filter(owner=user, challenged__user=other).first():
            return own
        limit(f"challenge:{user.pk}:{other.pk}", TO_ONE_PERSON_IN_A_DAY, DAY)
        limit(f"challenge:{user.pk}", IN_AN_HOUR, HOUR)
        table = tables.open_table(user, _last_rules(user, other), size=MIN_PLAYERS)
        with changing(table.pk) as scene:
            scene.table.opening, scene.table.challenged = Opening.CHALLENGE, player
            if people.are_strangers(user, other):
                scene.table.among_strangers, scene.table.turn_seconds = True, DAY
            seating.seat(scene, user, people.league_name(user, other.pk))
        notify("challenge", table.pk, [other.pk])
        return table


def waiting_for(user: User) -> list[Challenge]:
    """The challenges that `user` has yet to answer, in one query."""
    seats = Seat.objects.filter(match__in=_open_to(user).values("match"))
    return [
        Challenge(seat.match.slug, seat.player, length_of(seat.match.rules))
        for seat in seats.select_related("match", "player__user").order_by("match")[:SHOWN]
    ]


@wording("challenge")
def _notice(table_id: int, user_id: int) -> Message | None:
    table = _open_to(User(pk=user_id)).filter(pk=table_id).first()
    seat = table and table.match.seats.first()
    if not (table and seat):
        return None
    title = _("%(name)s challenges you") % {"name": isolate(seat.player.label)}
    body = facts(length_of(table.match.rules), _("Tap to accept or decline."))
    return Message(title, body, reverse("home", fragment="challenges"))


def accept(user: User, slug: str) -> Table:
    with in_the_hall():
        wanted = Table.objects.filter(match__slug=slug)
        lock(wanted, search.searches_of(user))
        if accepted := wanted.filter(match__seats__holder=user).first():
            return accepted
        table = _open_to(user).filter(match__slug=slug).first()
        if table is None:
            raise Refused(_("That challenge has been withdrawn, or has run out."))
        if table.among_strangers and _is_ready(table):
            with changing(table.pk) as scene:
                scene.table.turn_seconds = TURN_SECONDS
        return search.meet(table, user, people.league_name(user, table.owner_id))


def decline(user: User, slug: str) -> None:
    with in_the_hall():
        wanted = Table.objects.filter(match__slug=slug)
        lock(wanted)
        if wanted.filter(challenged__user=user, match__seats__holder=user).exists():
            raise Refused(_("The match has already started."))
        if table := _open_to(user).filter(match__slug=slug).first():
            with changing(table.pk) as scene:
                scene.table.opening = Opening.DECLINED


def _open_to(user: User) -> QuerySet[Table]:
    return (
        lobbies(Opening.CHALLENGE)
        .filter(challenged__user=user, owner__isnull=False)
        .exclude(owner=user)
        .exclude(owner__in=Block.objects.filter(blocker=user).values("blocked"))
    )


def _is_ready(table: Table) -> bool:
    """Whether the challenger is looking, and free. Otherwise a short clock would drop them."""
    on_a_screen = table.connections.filter(user=table.host_id, hidden=False)
    return on_a_screen.exists() and not (table.host and search.under_way(table.host))


def _last_rules(user: User, other: User) -> Rules:
    """Those of the last match that the two finished online, or else one round."""
    finished = Match.objects.filter(status=Match.Status.FINISHED, table__isnull=False)
    together = finished.filter(seats__player__user=user).filter(seats__player__user=other)
    last = together.order_by("ended_at", "pk").last()
    return last.rules if last else Rules(rounds=1)
