"""Who takes over a pad when its owner is gone."""

from typing import Any

from django.http import HttpRequest

from games.accounts.links import links_to
from games.accounts.models import Link, User
from games.codes.transfers import has_other_devices
from games.keepers import keeper_of
from games.models import Match
from games.permissions import SCORE_ROLE


def pass_on(match: Match) -> None:
    """A pad whose owner is gone passes to whoever came first by its scoring link.

    A league's pads need no heir, as its organisers are in charge of them.
    """
    if match.created_by_id is not None or keeper_of(match):
        return
    holders = Link.holders.through.objects.filter(link__in=links_to(match).filter(role=SCORE_ROLE))
    heir = holders.order_by("pk").values_list("user", flat=True).first()
    if heir and Match.objects.filter(pk=match.pk, created_by=None).update(created_by=heir):
        match.created_by_id = heir


def leave_pads(request: HttpRequest, user: User | None, **signal: Any) -> None:
    """A guest who leaves their last device is gone, so pads that others score lose their owner."""
    if user and user.is_guest and not has_other_devices(request):
        user.links.remove(*user.links.filter(role=SCORE_ROLE))
        others = Link.objects.filter(role=SCORE_ROLE, revoked=False, holders__isnull=False)
        user.created_matches.filter(links__in=others).update(created_by=None)
