"""Blocking someone, and undoing that. Nothing that the blocked person sees says so."""

from django.utils.translation import gettext as _

from games.accounts.models import User
from games.models import Match
from games.web.locks import lock
from games.web.refusals import Refused

from .. import seating
from ..hosting import may_close
from ..models import Block, Opening, Table
from ..scene import read_scene
from ..writes import changing
from . import people
from .hall import in_the_hall, lobbies


def block(user: User, player_id: int) -> Block:
    """A match that is under way goes on. In a lobby, one of the two leaves."""
    with in_the_hall():
        player = people.to_block(user, player_id)
        if player is None or player.user is None:
            raise Refused(_("You can block someone you have met at a table or in a league."))
        other = player.user
        unfinished = Table.objects.filter(match__ended_at=None, by_agreement=False)
        shared = unfinished.filter(match__seats__holder=user).filter(match__seats__holder=other)
        sent = lobbies(Opening.CHALLENGE).filter(owner=user, challenged__user=other)
        lock(shared, sent)
        made, _is_new = user.blocks.get_or_create(blocked=other, defaults={"name": player.label})
        for table in sent:
            seating.close(table.pk, user)
        for table in shared.distinct().select_related("match"):
            if table.match.status == Match.Status.WAITING:
                _part(table, user, other)
            else:
                with changing(table.pk):
                    pass  # Rendered again, without the other's reactions.
        return made


def unblock(user: User, block_id: int) -> None:
    user.blocks.filter(pk=block_id).delete()


def _part(table: Table, user: User, other: User) -> None:
    scene = read_scene(table)
    leaver = other if may_close(scene, user) else user
    if leaver is other and table.host_id != user.pk:
        with changing(table.pk) as held:
            held.table.host_id = user.pk
    for sitter in scene.held_by(leaver.pk):
        seating.remove(table.pk, user, sitter.seat_id)
