"""Imports, and what each of their rows said."""

import datetime

from django.db import models
from django.urls import reverse
from django.utils import timezone

from games.accounts.models import Player, User
from scorepad.leagues.models import Entry, League, Season

# Whoever works on an import says so every second or two.
GIVEN_UP_AFTER = datetime.timedelta(seconds=10)


class Import(models.Model):
    class State(models.TextChoices):
        DRAFT = "draft"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        UNDONE = "undone"

    # A league that a failed import was to found is removed, and the reason must outlive it.
    league = models.ForeignKey(League, models.SET_NULL, null=True, related_name="imports")
    founds_league = models.BooleanField(default=False)
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    file_name = models.CharField(max_length=100, blank=True, help_text="Empty for pasted cells.")
    digest = models.CharField(max_length=64)
    series = models.CharField(max_length=64, help_text="Shared by the versions of one sheet.")
    choices = models.JSONField(default=dict)
    revision = models.PositiveIntegerField(default=0, help_text="Raised by each choice made.")
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    created_at = models.DateTimeField(default=timezone.now)
    beat_at = models.DateTimeField(null=True, help_text="Empty when nobody is working on it.")
    stored = models.PositiveIntegerField(default=0)
    to_store = models.PositiveIntegerField(default=0)
    corrected = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)
    aliases = models.JSONField(default=dict, help_text="Player ids, by a hash of the file's name.")
    columns = models.JSONField(default=dict, help_text="Roles, by a hash of the heading.")
    new_players = models.ManyToManyField(Player, related_name="+")
    new_seasons = models.ManyToManyField(Season, related_name="+")

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["league"], condition=models.Q(state="running"), name="one_import_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return f"Import {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("exchange:progress", args=[self.pk])

    @property
    def added(self) -> int:
        return self.stored - self.corrected

    @property
    def is_at_work(self) -> bool:
        return self.beat_at is not None and timezone.now() - self.beat_at < GIVEN_UP_AFTER


class Upload(models.Model):
    """The file, kept only until its import ends. Apart, so that progress is cheap to write."""

    batch = models.OneToOneField(Import, models.CASCADE, primary_key=True, related_name="+")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Upload {self.pk}"


class ImportedMatch(models.Model):
    """A match as its file had it. Edits here leave this alone, so the row is known again."""

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="origin")
    batch = models.ForeignKey(Import, models.CASCADE, related_name="matches")
    sheet = models.CharField(max_length=100, blank=True)
    row = models.PositiveIntegerField()
    number = models.CharField(max_length=100, blank=True, help_text="As the sheet numbers it.")
    has_id = models.BooleanField()
    date = models.DateField(null=True)
    lines = models.JSONField(help_text="Each seat's player id, total and place.")
    replaces = models.ForeignKey(
        Entry,
        models.SET_NULL,
        null=True,
        related_name="replacements",
        help_text="The match that this one corrects, hidden until the import is undone.",
    )

    def __str__(self) -> str:
        return f"Row {self.row} of import {self.batch_id}"
