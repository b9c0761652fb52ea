"""Nobody gets a position of their choosing solved while they sit in a rated match."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.accounts.guests import signed_in
from games.live.schedule import ABANDONED_AFTER
from games.models import Match
from games.permissions import matches_listed_for, seats_of


def closed_page(request: HttpRequest) -> HttpResponse | None:
    """The refusal for a visitor who is seated in a live rated match; None for anyone else."""
    user = signed_in(request)
    if user is None:
        return None
    live = matches_listed_for(user).filter(
        status=Match.Status.PLAYING,
        rated=True,
        table__moved_at__gt=timezone.now() - ABANDONED_AFTER,
    )
    match = live.filter(seats__in=seats_of(user)).first()
    return render(request, "coach/closed.html", {"match": match}, status=403) if match else None
