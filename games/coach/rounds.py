"""Finished rounds, opened for study."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from games.engine.record import PlayedRound
from games.models import Match, Move, Round, Seat
from games.permissions import permitted_match


@dataclass(frozen=True, slots=True)
class Study:
    match: Match
    number: int
    seats: list[Seat]
    played: PlayedRound
    # The stored rows of the same moves, which say who made each.
    moves: list[Move]
    # All the match's rounds that can be opened.
    numbers: list[int]
    was_imported: bool

    @property
    def back_url(self) -> str:
        """Even a finished table has the way on: the rematch, and the next opponent."""
        if self.was_imported:
            return self.match.get_absolute_url()
        return reverse("live:table", args=[self.match.slug])


def finished_rounds() -> QuerySet[Round]:
    """Those played online to their end. The hands of any other round stay secret, or unknown."""
    return Round.objects.exclude(end="").filter(deal__isnull=False)


def open_round(request: HttpRequest, slug: str, number: int) -> Study:
    match = permitted_match(request, slug)
    rounds = finished_rounds().filter(match=match)
    round = get_object_or_404(
        rounds.select_related("deal").prefetch_related("moves"), number=number
    )
    return Study(
        match=match,
        number=number,
        seats=list(match.seats.select_related("player__merged_into")),
        played=round.deal.played(),
        moves=list(round.moves.all()),
        numbers=list(rounds.values_list("number", flat=True)),
        was_imported=not hasattr(match, "table"),
    )
