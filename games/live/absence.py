"""The computer sitting in for someone who is away, and their return."""

from collections.abc import Sequence
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.web.refusals import Refused

from .chat import announce
from .hosting import check_host, person_in
from .models import DAY, Chair, Note
from .scene import Scene, Sitter
from .writes import changing, update_chairs

# How long someone who is connected must keep the table waiting to count as away.
IDLE = timedelta(minutes=1)


def call_stand_in(table_id: int, user: User, seat_id: int) -> None:
    with changing(table_id) as scene:
        sitter = person_in(scene, seat_id)
        if sitter.holder_id != user.pk:
            check_host(scene, user)
            _check_away(scene, sitter)
        if scene.playing and not sitter.stand_in:
            seat_stand_in(scene, sitter)


def acknowledge(table_id: int, user: User) -> None:
    """The player has read what happened while they were away, and plays on."""
    with changing(table_id) as scene:
        mine = scene.held_by(user.pk)
        welcome_back(scene, mine)
        update_chairs(mine, turns_timed_out=0, was_stood_in=False)


def come_back(table_id: int, user: User) -> None:
    """The player has opened the page or woken the device, and has yet to read what happened."""
    if Chair.objects.filter(seat__match=table_id, seat__holder=user, stand_in=True).exists():
        with changing(table_id) as scene:
            welcome_back(scene, scene.held_by(user.pk))


def seat_stand_in(scene: Scene, sitter: Sitter) -> None:
    update_chairs([sitter], stand_in=True, was_stood_in=True)
    announce(scene, sitter, Note.Kind.STAND_IN)


def welcome_back(scene: Scene, sitters: Sequence[Sitter]) -> None:
    update_chairs(sitters, stand_in=False, timeouts=0)
    for sitter in sitters:
        if sitter.stand_in and scene.playing:
            scene.table.abandoned = False
            announce(scene, sitter, Note.Kind.RETURNED)


def _check_away(scene: Scene, sitter: Sitter) -> None:
    name = {"name": sitter.name}
    if scene.table.turn_seconds >= DAY and not sitter.unclaimed:
        raise Refused(_("In a slow game, %(name)s has until the clock runs out.") % name)
    idle = sitter == scene.in_turn and timezone.now() - scene.table.moved_at > IDLE
    if sitter.attends and not idle:
        raise Refused(
            _("%(name)s is here. The computer can sit in once they keep you waiting a minute.")
            % name
        )
