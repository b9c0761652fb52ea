"""TVs and spectators, who go with the players to a rematch."""

from typing import Any

from django.dispatch import receiver

from games.accounts.links import link_for, links_to
from games.models import Match
from games.permissions import WATCH_ROLE
from games.results import rematch_created

from .seating import TV_ROLE


@receiver(rematch_created)
def admit_to_rematch(match: Match, earlier: Match, **kwargs: Any) -> None:
    if match.kind == Match.Kind.ONLINE:
        for link in links_to(earlier).filter(role__in=(TV_ROLE, WATCH_ROLE)):
            link_for(match, link.role).holders.add(*link.holders.all())
