"""Who sits where, and on which device."""

from collections.abc import Iterator
from itertools import count

from django.utils.translation import gettext as _

from games.accounts.guests import listed_player
from games.accounts.links import links_to, replace_link, roles_of
from games.accounts.models import Level, Link, Player, User
from games.models import Seat
from games.web.refusals import Refused
from games.web.text import NAME_LENGTH, digits, name_key, tidy

from .absence import welcome_back
from .chat import announce
from .hosting import check_host, check_waiting, is_host, person_in, seats_of_player, sitter_in
from .models import Note
from .scene import Scene, Sitter
from .tables import add_seat
from .writes import changing, update_chairs

JOIN_ROLE, TV_ROLE, SEAT_ROLE = "join", "tv", "seat"


def has_room(scene: Scene) -> bool:
    """Whether someone new may sit down."""
    table = scene.table
    return scene.waiting and not table.by_agreement and len(scene.sitters) < table.size


def join(table_id: int, user: User) -> bool:
    """Seat `user` if there is room. True if they now have a seat."""
    with changing(table_id) as scene:
        if scene.held_by(user.pk):
            return True
        if not has_room(scene):
            return False
        name = _free_name(scene, user.get_full_name()[:NAME_LENGTH])
        player = listed_player(user, name)
        Player.objects.filter(pk=player.pk).update(user=user)
        add_seat(scene.table, player, user.pk)
        return True


def add_bot(table_id: int, user: User, level: str) -> None:
    with changing(table_id) as scene:
        check_host(scene, user)
        _check_free_seat(scene)
        if level not in Level.values:
            raise Refused(_("There is no such computer player."))
        name = _free_name(scene, level)
        player = Player.objects.filter(name=name, bot=level, listed_by=user).first()
        player = player or Player.objects.create(name=name, bot=level, listed_by=user)
        add_seat(scene.table, player, None)


def add_companion(table_id: int, user: User, name: str) -> None:
    """Seat someone who shares `user`'s device."""
    name = tidy(name)
    if not 0 < len(name) <= NAME_LENGTH:
        raise Refused(_("Give a name of up to %(most)s letters.") % {"most": digits(NAME_LENGTH)})
    with changing(table_id) as scene:
        if not is_host(scene, user):
            seats_of_player(scene, user)
        _check_free_seat(scene)
        if not has_room(scene):
            raise Refused(_("Only the players named for this table can sit at it."))
        if _free_name(scene, name) != name:
            raise Refused(_("%(name)s is already at this table.") % {"name": name})
        add_seat(scene.table, listed_player(user, name), user.pk)


def remove(table_id: int, user: User, seat_id: int) -> None:
    """Empty a seat before the start: one's own, or anyone's as host."""
    with changing(table_id) as scene:
        check_waiting(scene)
        sitter = sitter_in(scene, seat_id)
        if sitter.holder_id != user.pk:
            check_host(scene, user)
            if sitter.holder_id == scene.table.owner_id and not sitter.bot:
                raise Refused(_("Whoever opened the table cannot be removed from it."))
            Link.holders.through.objects.filter(
                link__in=links_to(scene.table.match), user=sitter.holder_id
            ).delete()
        Seat.objects.filter(pk=seat_id).delete()
        if sitter.holder_id == scene.table.host_id and len(scene.held_by(user.pk)) == 1:
            scene.table.host_id = scene.table.owner_id


def claimable(scene: Scene, user: User) -> list[Sitter]:
    """Seats that wait for their player, and those that `user` moved to another device."""
    unclaimed = [sitter for sitter in scene.sitters if sitter.unclaimed]
    invited = unclaimed and (is_host(scene, user) or JOIN_ROLE in roles_of(user, scene.table.match))
    # After the deal, taking a second seat would be a way to look at its hand.
    may_claim = invited and (scene.waiting or not scene.held_by(user.pk))
    return [
        sitter
        for sitter in scene.sitters
        if (sitter.unclaimed and may_claim)
        or (sitter.first_holder_id == user.pk and sitter.holder_id != user.pk)
    ]


def claim(table_id: int, user: User, seat_id: int) -> None:
    with changing(table_id) as scene:
        sitter = person_in(scene, seat_id)
        if sitter not in claimable(scene, user):
            raise Refused(_("Someone else has that seat."))
        _hand_over(scene, sitter, user)


def take_by_link(seat: Seat, user: User) -> None:
    with changing(seat.match_id) as scene:
        _hand_over(scene, person_in(scene, seat.pk), user)


def reissue_link(table_id: int, user: User, seat_id: int) -> Link:
    """Close a seat's link and make another. When the host does so, everyone is told."""
    with changing(table_id) as scene:
        sitter = person_in(scene, seat_id)
        if sitter.holder_id != user.pk:
            check_host(scene, user)
            if sitter.present:
                raise Refused(
                    _("%(name)s is here, and finds their own link in the menu.")
                    % {"name": sitter.name}
                )
            announce(scene, sitter, Note.Kind.NEW_LINK)
        update_chairs([sitter], first_holder=None)
        return replace_link(Seat.objects.get(pk=seat_id), SEAT_ROLE)


def _hand_over(scene: Scene, sitter: Sitter, user: User) -> None:
    table = scene.table
    Seat.objects.filter(pk=sitter.seat_id).update(holder=user)
    if sitter.holder_id != user.pk:
        update_chairs([sitter], mail_language="")
    if sitter.unclaimed:
        update_chairs([sitter], first_holder=user)
    elif sitter.holder_id and len(scene.held_by(sitter.holder_id)) == 1:
        # The same person on another device goes on hosting.
        table.owner_id = user.pk if table.owner_id == sitter.holder_id else table.owner_id
        table.host_id = user.pk if table.host_id == sitter.holder_id else table.host_id
    if not user.name and user.is_guest:
        user.name = sitter.name
        user.save(update_fields=["name"])
    welcome_back(scene, [sitter])


def _check_free_seat(scene: Scene) -> None:
    check_waiting(scene)
    if len(scene.sitters) >= scene.table.size:
        raise Refused(_("Every seat is taken."))


def _free_name(scene: Scene, name: str) -> str:
    taken = {name_key(sitter.stored_name) for sitter in scene.sitters}
    return next(option for option in _numbered(name) if name_key(option) not in taken)


def _numbered(name: str) -> Iterator[str]:
    yield name
    for number in count(2):
        yield f"{name[: NAME_LENGTH - 2]} {number}"
