"""Who sits where, and on which device."""

import secrets
from collections.abc import Iterator
from itertools import count

from django.db.models import F
from django.utils.translation import gettext as _

from games.accounts.avatars import choose_avatar
from games.accounts.guests import listed_player
from games.accounts.links import link_for, links_to, roles_of
from games.accounts.models import Level, Link, Player, User
from games.engine.cards import MAX_PLAYERS
from games.models import Seat
from games.web.locks import lock
from games.web.refusals import Refused
from games.web.text import NAME_LENGTH, digits, name_key, tidy

from .chat import announce
from .handover import Reason, close_links, hand_over, note_departure, owned_seats, sits_elsewhere
from .hosting import (
    check_host,
    check_set_by_host,
    check_waiting,
    is_host,
    is_organiser,
    may_close,
    person_in,
    seats_of_player,
    sitter_in,
)
from .models import Note, Table
from .scene import Scene, Sitter, read_scene
from .strangers import may_sit_with, people_in, public_name
from .tables import add_seat
from .writes import changing, discard, locked, store, update_chairs

JOIN_ROLE, SEAT_ROLE = "join", "seat"
# A seat's link when someone other than its player made it.
HOSTS_SEAT_ROLE, ORGANISERS_SEAT_ROLE = "seat-from-host", "seat-from-organiser"


def has_room(scene: Scene) -> bool:
    """Whether someone new may sit down."""
    table = scene.table
    is_reserved = table.by_agreement or table.starts_itself
    return scene.waiting and not is_reserved and len(scene.sitters) < table.size


def join(table_id: int, user: User) -> bool:
    """Seat `user` if there is room. True if they now have a seat."""
    with changing(table_id) as scene:
        if scene.held_by(user.pk):
            return True
        if not has_room(scene) or owned_seats(table_id, user):
            return False
        if scene.sitters and not may_sit_with(user, people_in(scene.sitters)):
            return False
        seat(scene, user)
        return True


def seat(scene: Scene, user: User) -> None:
    """Give `user` a seat at the locked table, which the caller has found them to be due."""
    if scene.table.among_strangers:
        player = _public_player(user, _free_name(scene, public_name(user)))
    else:
        player = listed_player(user, _free_name(scene, user.get_full_name()[:NAME_LENGTH]))
        Player.objects.filter(pk=player.pk).update(user=user)
    add_seat(scene.table, player, user.pk)


def hide_names(scene: Scene) -> None:
    """Give everyone at the locked table the name that strangers see."""
    taken: set[str] = set()
    for held in scene.table.match.seats.select_related("player__user"):
        if user := held.player.user:
            name = next(one for one in _numbered(public_name(user)) if name_key(one) not in taken)
            taken.add(name_key(name))
            held.player = _public_player(user, name)
            held.save(update_fields=["player"])


def _public_player(user: User, name: str) -> Player:
    # In nobody's list, so it does not follow a change of name, which could spell out a message.
    return Player.objects.create(name=name, user=user)


def add_bot(table_id: int, user: User, level: str) -> None:
    with changing(table_id) as scene:
        check_host(scene, user)
        _check_free_seat(scene)
        check_set_by_host(scene)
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
        if scene.table.among_strangers:
            raise Refused(_("Among strangers, everyone plays on their own device."))
        if _free_name(scene, name) != name:
            raise Refused(_("%(name)s is already at this table.") % {"name": name})
        add_seat(scene.table, listed_player(user, name), user.pk)


def wear_avatar(table_id: int, user: User, avatar: str) -> None:
    """Choose one's picture at a table, so that everyone there sees it at once."""
    with changing(table_id) as scene:
        seats_of_player(scene, user)
        choose_avatar(user, avatar)


def remove(table_id: int, user: User, seat_id: int) -> None:
    """Empty a seat before the start: one's own, or anyone's as host.

    The table closes if its owner empties the last one.
    """
    with locked(table_id) as table:
        scene = read_scene(table)
        check_waiting(scene)
        sitter, reason = sitter_in(scene, seat_id), Reason.LEFT
        if sitter.holder_id != user.pk:
            check_host(scene, user)
            if sitter.holder_id == table.owner_id and sitter.holder_id:
                # Strangers cannot start without them, so one who has gone must not hold the seat.
                if sitter.present or not table.among_strangers:
                    raise Refused(_("Whoever opened the table cannot be removed from it."))
                pass_on(table, user.pk)
            reason = Reason.REMOVED
            withdraw_links(scene, sitter)
        if len(scene.sitters) == 1 and may_close(scene, user):
            close(table_id, user)
            return
        note_departure(scene, sitter, reason, sitter.first_holder_id, sitter.holder_id)
        Seat.objects.filter(pk=seat_id).delete()
        if sitter.holder_id == table.host_id and len(scene.held_by(user.pk)) == 1:
            table.host_id = table.owner_id
        store(read_scene(table))


def pass_on(table: Table, user_id: int | None) -> None:
    """Make the locked table this user's, as if they had opened it."""
    lock(table.match)
    table.owner_id = table.host_id = table.match.created_by_id = user_id
    table.match.save(update_fields=["created_by"])


def withdraw_links(scene: Scene, sitter: Sitter) -> None:
    """Whoever holds this seat keeps no role that a link to the table gave them."""
    Link.holders.through.objects.filter(
        link__in=links_to(scene.table.match), user=sitter.holder_id
    ).delete()


def move_seat(table_id: int, user: User, seat_id: int, place: int) -> None:
    """Before the start, put a player at this place in the order of play, counted from 1."""
    with changing(table_id) as scene:
        order = _order_to_change(scene, user)
        order.remove(sitter_in(scene, seat_id).seat_id)
        order.insert(min(max(place - 1, 0), len(order)), seat_id)
        _renumber(order)


def shuffle_seats(table_id: int, user: User) -> None:
    with changing(table_id) as scene:
        order = _order_to_change(scene, user)
        secrets.SystemRandom().shuffle(order)
        _renumber(order)


def _order_to_change(scene: Scene, user: User) -> list[int]:
    check_host(scene, user)
    check_waiting(scene)
    return [sitter.seat_id for sitter in scene.sitters]


def _renumber(seat_ids: list[int]) -> None:
    # Numbers are unique at every row of an update, so they go by way of unused ones.
    Seat.objects.filter(pk__in=seat_ids).update(number=F("number") + MAX_PLAYERS)
    seats = [Seat(pk=pk, number=number) for number, pk in enumerate(seat_ids)]
    Seat.objects.bulk_update(seats, ["number"])


def close(table_id: int, user: User) -> None:
    """Do away with a table that has not started."""
    with locked(table_id) as table:
        scene = read_scene(table)
        check_waiting(scene)
        if not may_close(scene, user):
            raise Refused(_("Only whoever opened the table can close it."))
        discard(table)


def claimable(scene: Scene, user: User) -> list[Sitter]:
    """Seats that wait for their player, and those that `user` may take back."""
    lost = set(scene.table.departures.filter(user=user).values_list("seat", "reason"))

    def may_claim(sitter: Sitter) -> bool:
        if (sitter.seat_id, Reason.REISSUED) in lost:
            return True
        had_it_first = sitter.first_holder_id == user.pk
        if (sitter.seat_id, Reason.ORGANISER) in lost or not (had_it_first or sitter.unclaimed):
            return False
        # After the deal, taking a second seat would be a way to look at its hand.
        would_peek = not scene.waiting and sits_elsewhere(scene, user, sitter)
        if had_it_first:
            return not would_peek or (sitter.user_id == user.pk and not sitter.present)
        invited = is_host(scene, user) or JOIN_ROLE in roles_of(user, scene.table.match)
        return invited and not would_peek

    return [sitter for sitter in scene.sitters if sitter.holder_id != user.pk and may_claim(sitter)]


def claim(table_id: int, user: User, seat_id: int) -> None:
    with changing(table_id) as scene:
        sitter = person_in(scene, seat_id)
        if sitter.holder_id == user.pk:
            return
        if sitter not in claimable(scene, user):
            raise Refused(_("Someone else has that seat."))
        hand_over(scene, sitter, user)


def take_by_link(seat: Seat, user: User, link: Link | None = None) -> None:
    """`link` is the one that was opened, and counts as the player's own if left out."""
    with changing(seat.match_id) as scene:
        sitter = person_in(scene, seat.pk)
        if link and not links_to(seat).filter(pk=link.pk).exists():
            raise Refused(_("This link has just been replaced. Ask for the new one."))
        reissued = link if link and link.role != SEAT_ROLE else None
        is_owner = seat.departures.filter(user=user, reason=Reason.REISSUED).exists()
        if is_owner or sitter.holder_id == user.pk:
            hand_over(scene, sitter, user)
            return
        # Whoever came by the host's link must not pass the seat on to an opponent either.
        in_doubt = reissued or seat.departures.filter(reason=Reason.REISSUED).exists()
        if in_doubt and sits_elsewhere(scene, user, sitter):
            raise Refused(
                _("You have a seat at this table already. This link is for %(name)s’s own device.")
                % {"name": sitter.name}
            )
        reason = _use_up(reissued, sitter, user) if reissued else Reason.MOVED
        hand_over(scene, sitter, user, reason)


def reissue_link(table_id: int, user: User, seat_id: int) -> Link:
    """Close a seat's links and make another. When the host does so, everyone is told."""
    with changing(table_id) as scene:
        sitter = person_in(scene, seat_id)
        if sitter.holder_id == user.pk:
            role = SEAT_ROLE
            update_chairs([sitter], first_holder=user)
        else:
            check_host(scene, user)
            if scene.table.among_strangers:
                raise Refused(_("Among strangers, only its own player can move a seat."))
            _check_gone(sitter)
            role = ORGANISERS_SEAT_ROLE if is_organiser(scene, user) else HOSTS_SEAT_ROLE
            announce(scene, sitter, Note.Kind.NEW_LINK)
        close_links(seat_id)
        return link_for(Seat.objects.get(pk=seat_id), role)


def _use_up(link: Link, sitter: Sitter, user: User) -> Reason:
    """A link that its seat's player did not make works once."""
    if link.holders.exists():
        raise Refused(_("This link has been used already."))
    link.holders.add(user)
    if link.role == ORGANISERS_SEAT_ROLE:
        return Reason.ORGANISER
    _check_gone(sitter)
    return Reason.REISSUED


def _check_gone(sitter: Sitter) -> None:
    if sitter.present:
        raise Refused(
            _("%(name)s is here, and finds their own link in the menu.") % {"name": sitter.name}
        )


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
