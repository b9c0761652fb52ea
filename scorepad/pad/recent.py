"""A user's own pads: those to go on with, and the names and rules to use again."""

from itertools import chain

from django.db.models import Count, QuerySet

from games.accounts.models import User
from games.engine.cards import MAX_PLAYERS
from games.engine.rules import Rules
from games.models import Match
from games.permissions import matches_listed_for, matches_of
from games.web.text import name_key

MATCHES_READ, MOST_NAMES, MOST_LINE_UPS = 30, 12, 3


def _pads(user: User) -> QuerySet[Match]:
    pads = matches_listed_for(user).filter(kind=Match.Kind.PAPER).order_by("-created_at", "-pk")
    return pads.prefetch_related("seats__player__merged_into")


def _own_pads(user: User) -> QuerySet[Match]:
    """Those that the user kept or played in, and did not just watch or import."""
    return _pads(user).filter(source="pad", pk__in=matches_of(user).values("pk"))


def recent_versions(user: User) -> dict[str, int]:
    """By slug, for the pads that a device keeps so as to open them with no connection."""
    pads = _pads(user).filter(source="pad").prefetch_related(None)
    return dict(pads.values_list("slug", "version")[:MATCHES_READ])


def unfinished_pads(user: User) -> QuerySet[Match]:
    return _pads(user).filter(status=Match.Status.PLAYING).annotate(played=Count("rounds"))


class Recent:
    """What the start page offers, newest first."""

    def __init__(self, user: User | None) -> None:
        matches = list(_own_pads(user)[:MATCHES_READ]) if user else []
        line_ups: dict[frozenset[str], list[str]] = {}
        for match in matches:
            names = [seat.name for seat in match.seats.all()]
            if len(names) <= MAX_PLAYERS:
                line_ups.setdefault(frozenset(map(name_key, names)), names)
        own = [user.name] if user and user.name else []
        spellings: dict[str, str] = {}
        for name in chain(own, *line_ups.values()):
            spellings.setdefault(name_key(name), name)
        self.names = list(spellings.values())[:MOST_NAMES]
        self.line_ups = list(line_ups.values())[:MOST_LINE_UPS]
        self.rules = matches[0].rules if matches else Rules()
