from django.conf import settings
from django.core.management.base import CommandError

from ..models import League
from ..organising import find_league, organiser_link

NAMES_SHOWN = 20


def named_league(name: str) -> League:
    """The league that a command's --league names."""
    if league := find_league(name):
        return league
    names = ", ".join(League.objects.values_list("name", flat=True)[:NAMES_SHOWN])
    known = f"This server has: {names}." if names else "This server has none yet."
    raise CommandError(f"There is no league called “{name}”. {known}")


def organiser_address(league: League) -> str:
    """A new organiser link: in full where the server's public address is known."""
    return f"{settings.RUMMY_PUBLIC_URL or ''}{organiser_link(league).path}"
