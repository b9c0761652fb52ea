"""A seat passing from one device to another, and who may take it back."""

from collections.abc import Collection

from django.db.models import Q

from games.accounts.links import links_to
from games.accounts.models import Link, User
from games.models import Seat

from .absence import welcome_back
from .chat import announce
from .models import Chair, Departure, Note, Table
from .scene import Scene, Sitter
from .writes import changing, update_chairs

Reason = Departure.Reason


def owned_seats(table_id: int, user: User) -> set[int]:
    """The seats that `user` had first, or lost to a link that the host made."""
    lost = Q(seat__departures__user=user, seat__departures__reason=Reason.REISSUED)
    chairs = Chair.objects.filter(Q(first_holder=user) | lost, seat__match=table_id)
    return set(chairs.values_list("pk", flat=True))


def sits_elsewhere(scene: Scene, user: User, sitter: Sitter) -> bool:
    """Whether `user` plays another seat of this table, on this device or on any other."""
    owned = owned_seats(scene.table.pk, user)
    return any(
        user.pk in (other.holder_id, other.user_id) or other.seat_id in owned
        for other in scene.sitters
        if other != sitter
    )


def last_departure(table_id: int, user: User) -> Departure | None:
    return Departure.objects.filter(table=table_id, user=user).last()


def note_departure(scene: Scene, sitter: Sitter, reason: Reason, *user_ids: int | None) -> None:
    for user_id in dict.fromkeys(filter(None, user_ids)):
        scene.table.departures.create(user_id=user_id, seat_id=sitter.seat_id, reason=reason)


def close_links(seat_id: int) -> None:
    links_to(Seat(pk=seat_id)).update(revoked=True)


def hand_over(scene: Scene, sitter: Sitter, user: User, reason: Reason = Reason.MOVED) -> None:
    """Give the seat to `user`'s device. `reason` is what the device that had it is told."""
    departures = Departure.objects.filter(seat=sitter.seat_id)
    lost = departures.filter(reason=Reason.REISSUED)
    if own := lost.filter(user=user).first():
        # The owner is back, and whoever has had the seat since keeps no way into it.
        lost.filter(pk__gt=own.pk).update(reason=Reason.MOVED)
        close_links(sitter.seat_id)
        reason = Reason.MOVED
    departures.filter(user=user).delete()
    if own or sitter.unclaimed or reason != Reason.MOVED:
        update_chairs([sitter], first_holder=user)
    if sitter.holder_id != user.pk:
        _move(scene, sitter, user.pk, reason)
    if not user.name and user.is_guest:
        user.name = sitter.name
        user.save(update_fields=["name"])
    welcome_back(scene, [sitter])


def follow_name(player_ids: Collection[int], user: User | None) -> None:
    """These names have passed to `user`, or to nobody, and so do their seats at every table."""
    seats = Seat.objects.filter(player__in=player_ids, chair__isnull=False)
    user_id = user.pk if user else None
    unfinished = Table.objects.filter(match__seats__in=seats, match__ended_at=None)
    for table_id in unfinished.order_by("pk").values_list("pk", flat=True):
        with changing(table_id) as scene:
            for sitter in scene.sitters:
                if sitter.player_id in player_ids and sitter.holder_id != user_id:
                    _move(scene, sitter, user_id, Reason.ORGANISER)
    # A finished match's seats too, as a rematch goes to whoever holds them.
    seats.update(holder=user)
    Chair.objects.filter(seat__in=seats).update(first_holder=user)
    Link.objects.filter(pk__in=seats.values("links")).update(revoked=True)
    departures = Departure.objects.filter(seat__in=seats)
    departures.filter(user=user).delete()
    departures.filter(reason=Reason.REISSUED).update(reason=Reason.ORGANISER)


def carry_over(earlier: Seat, seat: Seat) -> None:
    """Whoever could take a seat back can do so in the rematch too."""
    for lost in earlier.departures.filter(reason=Reason.REISSUED):
        seat.departures.create(table_id=seat.match_id, user_id=lost.user_id, reason=lost.reason)


def _move(scene: Scene, sitter: Sitter, user_id: int | None, reason: Reason) -> None:
    table, former = scene.table, sitter.holder_id
    Seat.objects.filter(pk=sitter.seat_id).update(holder=user_id)
    update_chairs([sitter], mail_language="")
    if reason == Reason.ORGANISER:
        table.departures.filter(seat=sitter.seat_id, reason=Reason.REISSUED).update(reason=reason)
    if former is None:
        return
    first = None if reason == Reason.MOVED else sitter.first_holder_id
    if first != sitter.user_id and scene.held_by(first or 0):
        first = None  # A shared phone that the seat has left is now an opponent's.
    note_departure(scene, sitter, reason, *(one for one in (first, former) if one != user_id))
    if len(scene.held_by(former)) == 1:
        # The same person on another device goes on hosting.
        table.owner_id = user_id if table.owner_id == former else table.owner_id
        table.host_id = user_id if table.host_id == former else table.host_id
    if scene.playing and user_id:
        announce(scene, sitter, Note.Kind.MOVED)
