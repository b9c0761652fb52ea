"""A match's place in a league, and the history of changes."""

import datetime
from functools import cached_property
from typing import Self

from django.db import models
from django.db.models import Exists, ExpressionWrapper, OuterRef, Q
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import User
from games.models import Match

from .league import League, Season
from .night import Sitting

OPEN_TO_MEMBERS = datetime.timedelta(days=1)
NOTE_LENGTH = 500


class EntryQuerySet(models.QuerySet["Entry"]):
    def listed(self) -> Self:
        return self.filter(hidden=False, deleted=False)

    def counted(self) -> Self:
        return self.listed().filter(finished=True, excluded=False)

    def under_way(self) -> Self:
        return self.listed().filter(finished=False, match__stopped=False)

    def during(self, season: Season | None) -> Self:
        if season is None:
            return self
        entries = self.filter(day__range=(season.first_day, season.last_day))
        if season.opens_after is not None:
            entries = entries.exclude(day=season.first_day, position__lte=season.opens_after)
        if season.closes_after is not None:
            entries = entries.exclude(day=season.last_day, position__gt=season.closes_after)
        return entries

    def since(self, season: Season) -> Self:
        later = Q(day__gt=season.last_day)
        if season.closes_after is not None:
            later |= Q(day=season.last_day, position__gt=season.closes_after)
        return self.filter(later)

    def with_sealed(self) -> Self:
        """Spares `is_sealed` its query."""
        day = OuterRef("day")
        in_time = Q(last_day__gt=day) | Q(closes_after=None)
        closed = Season.objects.filter(
            in_time | Q(closes_after__gte=OuterRef("position")),
            league=OuterRef("league"),
            closed=True,
            first_day__lte=day,
            last_day__gte=day,
        ).exclude(first_day=day, opens_after__isnull=False, opens_after__gte=OuterRef("position"))
        sealed = ExpressionWrapper(Q(Exists(closed), finished=True), models.BooleanField())
        return self.annotate(is_sealed=sealed)

    def with_seats(self) -> Self:
        return self.select_related("match").prefetch_related("match__seats__player__merged_into")


class Entry(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="entries", db_index=False)
    match = models.OneToOneField(Match, models.CASCADE, related_name="entry")
    record_id = models.CharField(max_length=100)
    position = models.PositiveBigIntegerField(help_text="Orders the matches of one day.")
    excluded = models.BooleanField(default=False, help_text="Listed, but not counted.")
    deleted = models.BooleanField(default=False, help_text="Kept only to be restored.")
    hidden = models.BooleanField(default=False, help_text="Part of an import still under way.")
    imported = models.BooleanField(default=False)
    note = models.TextField(blank=True, default="", db_default="")
    sitting = models.ForeignKey(
        Sitting, models.SET_NULL, null=True, blank=True, related_name="entries"
    )
    table_number = models.PositiveSmallIntegerField(null=True, blank=True)
    missed_day = models.DateField(
        null=True, blank=True, help_text="Its date, had that season not closed before it finished."
    )
    # These three copy the match, to sort by and to tell when its result has changed.
    day = models.DateField()
    finished = models.BooleanField(default=False)
    outcome = models.JSONField(default=dict)

    objects = EntryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "entries"
        ordering = ["day", "position"]
        indexes = [
            models.Index(fields=["league", "day", "position"]),
            models.Index(fields=["league", "finished"]),
        ]
        constraints = [
            # A match and its correction share an id, and one of them is hidden.
            models.UniqueConstraint(
                fields=["league", "record_id"],
                condition=models.Q(hidden=False),
                name="one_shown_entry_a_record",
            )
        ]

    def __str__(self) -> str:
        return f"{self.day} ({self.record_id})"

    def get_absolute_url(self) -> str:
        return reverse("leagues:entry", args=[self.league.slug, self.pk])

    @property
    def counts(self) -> bool:
        return self.finished and not (self.excluded or self.deleted or self.hidden)

    @property
    def season(self) -> Season | None:
        seasons = self.league.seasons.all()
        return next((each for each in seasons if each.holds(self.day, self.position)), None)

    @cached_property
    def is_sealed(self) -> bool:
        """Whether it is a result of a closed season."""
        season = self.season if self.finished else None
        return season is not None and season.closed

    @property
    def is_locked(self) -> bool:
        """Whether only organisers may change it."""
        ended = self.match.ended_at
        settled = ended is not None and (self.imported or timezone.now() - ended >= OPEN_TO_MEMBERS)
        return self.deleted or settled or self.is_sealed


class Change(models.Model):
    """One line of a league's history. `history.py` has the words for each action."""

    league = models.ForeignKey(League, models.CASCADE, related_name="changes")
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True, related_name="changes")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    action = models.CharField(max_length=20)
    details = models.JSONField(default=dict)
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.action
