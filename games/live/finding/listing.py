"""The public list of tables: putting one on it, reading it, and sitting down from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.conf import settings
from django.db.models import Count, F, Prefetch, QuerySet
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.engine.rules import Rules
from games.models import Seat
from games.web.limits import HOUR, limit
from games.web.locks import lock
from games.web.refusals import Refused
from games.web.rules_form import length_of, preset_of

from .. import seating
from ..forms import clock_label
from ..frames import shared
from ..hosting import check_waiting, may_close
from ..models import Opening, Table
from ..scene import Scene
from ..strangers import TURN_SECONDS, people_in
from ..writes import changing
from . import search
from .hall import in_the_hall, lobbies, shut_out

SHOWN = 30
LISTINGS_IN_AN_HOUR = 60


@dataclass(frozen=True)
class Offer:
    """A line of the list. It is the same for everyone, but some are not shown it."""

    slug: str
    name: str
    face: str
    rules: Rules
    turn_seconds: int
    seated: int
    size: int
    starts_at_once: bool
    closed_to: frozenset[int] = field(hash=False)


def set_listed(table_id: int, user: User, listed: bool) -> None:
    with changing(table_id) as scene:
        table = scene.table
        check_waiting(scene)
        if not may_close(scene, user):
            raise Refused(_("Only whoever opened the table can list it."))
        if table.by_agreement or table.starts_itself:
            raise Refused(_("Only the players named for this table can sit at it."))
        table.opening = Opening.LISTED if listed else ""
        if listed:
            _check_list_is_on()
            limit(f"listing:{user.pk}", LISTINGS_IN_AN_HOUR, HOUR)
            _make_public(scene)
        elif people_in(scene.sitters) <= {user.pk}:
            table.among_strangers = False


def offers() -> tuple[Offer, ...]:
    """In one query while there are none, and otherwise in five."""
    seats = Prefetch("match__seats", Seat.objects.select_related("player__user"))
    tables = list(_on_the_list().prefetch_related(seats)[:SHOWN])
    closed_to = shut_out(tables) if tables else {}
    found = (_offer(table, closed_to[table.pk]) for table in tables)
    return tuple(offer for offer in found if offer)


def open_to(user_id: int | None, everything: Sequence[Offer]) -> list[Offer]:
    return [offer for offer in everything if user_id not in offer.closed_to]


def list_html(shown: Sequence[Offer]) -> SafeString:
    return render_to_string("live/finding/offers.html", {"rows": [*map(_row_html, shown)]})


def sit(slug: str, user: User) -> Table:
    """Take a seat from the list. Whoever comes too late and whoever is blocked read the same."""
    _check_list_is_on()
    with in_the_hall():
        wanted = Table.objects.filter(match__slug=slug)
        lock(wanted, search.searches_of(user))
        if own := wanted.filter(match__seats__holder=user).first() or search.under_way(user):
            return own
        table = _on_the_list().filter(match__slug=slug).first()
        if table is None or user.pk in shut_out([table])[table.pk]:
            raise Refused(_("That seat has just gone. Choose another table, or find an opponent."))
        if table.starts_itself:
            return search.meet(table, user)
        search.end_searches(user)
        with changing(table.pk) as scene:
            seating.seat(scene, user)
        return table


def _check_list_is_on() -> None:
    if not settings.RUMMY_TABLE_LIST:
        raise Refused(_("This site has no public list of tables."))


def _make_public(scene: Scene) -> None:
    table = scene.table
    table.turn_seconds = table.turn_seconds or TURN_SECONDS
    if table.among_strangers:
        return
    people = [sitter for sitter in scene.sitters if not sitter.bot]
    if any(sitter.user_id is None for sitter in people):
        raise Refused(_("Among strangers, everyone plays on their own device."))
    table.among_strangers = True
    table.notes.all().delete()
    seating.hide_names(scene)


def _on_the_list() -> QuerySet[Table]:
    """Those with a free seat, whose host is there."""
    attended = lobbies(Opening.SEARCH, Opening.LISTED).filter(host_left_at=None)
    attended = search.with_a_free_host(attended)
    return attended.alias(seated=Count("match__seats")).filter(seated__lt=F("size"))


def _offer(table: Table, closed_to: set[int]) -> Offer | None:
    seats = list(table.match.seats.all())
    people = [seat for seat in seats if not seat.player.bot]
    if not people:
        return None
    host = next((seat for seat in people if seat.holder_id == table.host_id), people[0])
    return Offer(
        slug=table.match.slug,
        name=host.name,
        face=host.face,
        rules=table.match.rules,
        turn_seconds=table.turn_seconds,
        seated=len(seats),
        size=table.size,
        starts_at_once=table.starts_itself,
        closed_to=frozenset(closed_to),
    )


@shared(4 * SHOWN)
def _row_html(offer: Offer) -> SafeString:
    context = {
        "offer": offer,
        "length": length_of(offer.rules),
        "clock": clock_label(offer.turn_seconds),
        "has_house_rules": preset_of(offer.rules) != "standard",
    }
    return render_to_string("live/finding/offers.html#row", context)
