"""Asking for a hint, which everyone sees. The coach works out what the hint is."""

from django.db.models import F
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.engine.view import SeatView
from games.web.refusals import Refused

from .chat import announce
from .models import Chair, Note
from .scene import Scene
from .writes import changing


def view_to_hint(scene: Scene, user: User) -> SeatView:
    """What `user`'s seat sees, if it may have a hint now."""
    mover = scene.in_turn
    if not scene.table.hints:
        raise Refused(_("This table does not allow hints."))
    view = scene.view(mover.number) if mover and mover.holder_id == user.pk else None
    if view is None:
        raise Refused(_("Hints are for your own turn."))
    if not view.can_play:
        raise Refused(_("Draw a card first: every turn starts with a draw."))
    return view


def take_hint(table_id: int, user: User) -> tuple[SeatView, int]:
    """Count a hint for `user`'s seat in turn, once for a position however often it is asked for.

    Returns what that seat sees, and the position.
    """
    with changing(table_id) as scene:
        view = view_to_hint(scene, user)
        table, mover = scene.table, scene.sitters[view.turn]
        unhinted = Chair.objects.filter(pk=mover.seat_id).exclude(hinted_position=table.position)
        if unhinted.update(hints_used=F("hints_used") + 1, hinted_position=table.position):
            announce(scene, mover, Note.Kind.HINT)
        table.match.rated = False
        table.match.save(update_fields=["rated"])
        return view, table.position
