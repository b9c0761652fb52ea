"""What a table's secret links do."""

from typing import cast

from django.contrib import messages
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.accounts.links import ROLES, Role
from games.accounts.models import Link, User
from games.models import Match, Seat
from games.permissions import JOIN_ROLE, TV_ROLE, WATCH_ROLE

from . import seat_links, seating
from .scene import read_scene


def _join(request: HttpRequest, link: Link, user: User) -> str:
    match = cast(Match, link.target)
    if not seating.join(match.pk, user):
        link.holders.add(user)
        if not seat_links.claimable(read_scene(match.table), user):
            messages.info(request, gettext("There is no free seat, so you are watching."))
    return reverse("live:table", args=[match.slug])


def _watch(request: HttpRequest, link: Link, user: User) -> str:
    link.holders.add(user)
    return cast(Match, link.target).get_absolute_url()


def _show_on_tv(request: HttpRequest, link: Link, user: User) -> str:
    link.holders.add(user)
    return reverse("live:tv", args=[cast(Match, link.target).slug])


def _take_seat(request: HttpRequest, link: Link, user: User) -> str:
    seat = cast(Seat, link.target)
    seat_links.take_by_link(seat, user, link)
    return reverse("live:table", args=[seat.match.slug])


def register() -> None:
    ROLES[JOIN_ROLE] = Role(
        heading=_("You are invited to a game"),
        explanation=_("Carousel Rummy, played live. You need no account."),
        button=_("Join the table"),
        accept=_join,
        needs_name=lambda link: not cast(Match, link.target).table.by_agreement,
    )
    ROLES[WATCH_ROLE] = Role(
        heading=_("Watch a game"),
        explanation=_("Follow a match of Carousel Rummy as it happens."),
        button=_("Watch"),
        accept=_watch,
    )
    ROLES[TV_ROLE] = Role(
        heading=_("Use this screen as the table"),
        explanation=_("It shows the melds and the scores, and never a hand."),
        button=_("Show the table"),
        accept=_show_on_tv,
    )
    take_seat = Role(
        heading=_("Take your seat"),
        explanation=_("This moves the seat and its cards to this device."),
        button=_("Play here"),
        accept=_take_seat,
    )
    for role in (seat_links.SEAT_ROLE, seat_links.HOSTS_SEAT_ROLE, seat_links.ORGANISERS_SEAT_ROLE):
        ROLES[role] = take_seat
