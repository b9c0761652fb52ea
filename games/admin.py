"""Matches in the admin. Deals are left out, as one in progress is shown to nobody."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.models import Match, Round, Seat
from games.web.admin_base import ReadOnly


class SeatInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Seat
    fields = ["number", "player", "holder", "total", "place", "rounds_won"]


class RoundInline(ReadOnly, admin.TabularInline):  # type: ignore[type-arg]
    model = Round
    fields = ["number", "end", "by", "left_and_points", "counts"]
    readonly_fields = ["left_and_points"]

    @admin.display(description="scores")
    def left_and_points(self, round: Round) -> str:
        scores = round.scores.select_related("seat__player").order_by("seat__number")
        return "; ".join(f"{score.seat}: {score}" for score in scores)


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin):  # type: ignore[type-arg]
    list_display = ["slug", "played_on", "players", "kind", "status", "rated"]
    list_filter = ["kind", "status", "rated"]
    search_fields = ["slug", "record_id", "seats__player__name"]
    date_hierarchy = "played_on"
    inlines = [SeatInline, RoundInline]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).prefetch_related("seats__player__merged_into")

    @admin.display
    def players(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.seats.all())
