"""Who may run a table, and which seat they mean."""

from django.utils.translation import gettext as _

from games.accounts.models import User
from games.permissions import MANAGE
from games.web.refusals import Refused

from .scene import Scene, Sitter


def is_host(scene: Scene, user: User) -> bool:
    return scene.table.host_id == user.pk or is_organiser(scene, user)


def is_organiser(scene: Scene, user: User) -> bool:
    return scene.table.by_agreement and user.has_perm(MANAGE, scene.table.match)


def may_close(scene: Scene, user: User) -> bool:
    """Not a host who only stands in: the owner may have left the page to send the invitation."""
    table = scene.table
    return (table.owner_id or table.host_id) == user.pk or is_organiser(scene, user)


def check_host(scene: Scene, user: User) -> None:
    if not is_host(scene, user):
        raise Refused(_("Only the host can do that."))


def check_waiting(scene: Scene) -> None:
    if not scene.waiting:
        raise Refused(_("The match has already started."))


def check_set_by_host(scene: Scene) -> None:
    if scene.table.starts_itself:
        raise Refused(_("This table is for two, and starts by itself."))


def seats_of_player(scene: Scene, user: User) -> list[Sitter]:
    if mine := scene.held_by(user.pk):
        return mine
    raise Refused(_("Only the players can do that."))


def sitter_in(scene: Scene, seat_id: int) -> Sitter:
    for sitter in scene.sitters:
        if sitter.seat_id == seat_id:
            return sitter
    raise Refused(_("That seat is no longer at this table."))


def person_in(scene: Scene, seat_id: int) -> Sitter:
    sitter = sitter_in(scene, seat_id)
    if sitter.bot:
        raise Refused(_("That seat is the computer’s."))
    return sitter
