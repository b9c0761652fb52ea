"""Taking a seat that is already at a table: by its link, or as the one who had it first."""

from django.utils.translation import gettext as _

from games.accounts.links import link_for, links_to, roles_of
from games.accounts.models import Link, User
from games.models import Seat
from games.permissions import JOIN_ROLE
from games.web.refusals import Refused

from .chat import announce
from .handover import Reason, close_links, hand_over, sits_elsewhere
from .hosting import check_host, is_host, is_organiser, person_in
from .models import Note
from .scene import Scene, Sitter
from .writes import changing, update_chairs

SEAT_ROLE = "seat"
# A seat's link when someone other than its player made it.
HOSTS_SEAT_ROLE, ORGANISERS_SEAT_ROLE = "seat-from-host", "seat-from-organiser"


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
