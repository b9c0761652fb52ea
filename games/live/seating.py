"""Filling and emptying the seats of a lobby, and putting them in order."""

import secrets
from collections.abc import Iterator
from itertools import count

from django.db.models import F
from django.utils.translation import gettext as _

from games.accounts.avatars import choose_avatar
from games.accounts.guests import listed_player
from games.accounts.links import links_to
from games.accounts.models import Level, Link, Player, User
from games.engine.cards import MAX_PLAYERS
from games.models import Seat
from games.permissions import JOIN_ROLE
from games.web.locks import lock
from games.web.refusals import Refused
from games.web.text import NAME_LENGTH, digits, name_key, tidy

from .handover import Reason, note_departure, owned_seats
from .hosting import (
    check_host,
    check_set_by_host,
    check_waiting,
    is_host,
    may_close,
    seats_of_player,
    sitter_in,
)
from .models import Table
from .scene import Scene, Sitter, read_scene
from .seat_links import SEAT_ROLE, claim, claimable, reissue_link, take_by_link
from .strangers import may_sit_with, people_in, public_name
from .tables import add_seat
from .writes import changing, discard, locked, store

# Release 1.0.0 had these here.
__all__ = ["JOIN_ROLE", "SEAT_ROLE", "claim", "claimable", "reissue_link", "take_by_link"]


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


def seat(scene: Scene, user: User, name: str = "") -> None:
    """Give `user` a seat at the locked table, which the caller has found them to be due."""
    if scene.table.among_strangers:
        player = _public_player(user, _free_name(scene, public_name(user)))
    else:
        player = listed_player(user, _free_name(scene, name or user.get_full_name()[:NAME_LENGTH]))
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
