"""A match's place in a league, and the history of changes."""

import datetime
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import User
from games.models import Match

from .league import League, Season
from .night import Sitting

OPEN_TO_MEMBERS = datetime.timedelta(days=1)


class EntryQuerySet(models.QuerySet["Entry"]):
    def listed(self) -> Self:
        return self.filter(hidden=False, deleted=False)

    def counted(self) -> Self:
        return self.listed().filter(finished=True, excluded=False)

    def under_way(self) -> Self:
        return self.listed().filter(finished=False, match__stopped=False)

    def during(self, season: Season | None) -> Self:
        return self.filter(day__range=(season.first_day, season.last_day)) if season else self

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
    def is_locked(self) -> bool:
        """Whether only organisers may change it."""
        ended = self.match.ended_at
        settled = ended is not None and (self.imported or timezone.now() - ended >= OPEN_TO_MEMBERS)
        return self.deleted or settled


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
