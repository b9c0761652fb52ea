"""A match and its seats: the same rows for online, paper and imported games."""

import secrets
import uuid

from django.contrib.contenttypes.fields import GenericRelation
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import Link, Player, User
from games.engine.rules import Rules
from games.web.remembering import Remembering

SLUG_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_slug() -> str:
    """An id for addresses. It is no secret: access is always checked."""
    return "".join(secrets.choice(SLUG_LETTERS) for _ in range(12))


def new_record_id() -> str:
    return uuid.uuid4().hex


class ShownMatches(models.Manager["Match"]):
    def get_queryset(self) -> models.QuerySet["Match"]:
        return super().get_queryset().filter(hidden=False)


class Match(Remembering, models.Model):
    class Kind(models.TextChoices):
        ONLINE = "online", _("Online")
        PAPER = "paper", _("Real cards")

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting for players")
        PLAYING = "playing", _("In progress")
        FINISHED = "finished", _("Finished")
        STOPPED = "stopped", _("Stopped")

    slug = models.SlugField(max_length=12, unique=True, default=new_slug, editable=False)
    kind = models.CharField(max_length=10, choices=Kind)
    rule_values = models.JSONField(help_text="Every house rule, defaults included.")
    played_on = models.DateField(default=timezone.localdate)
    first_dealer = models.PositiveSmallIntegerField(default=0)
    rated = models.BooleanField(default=True)
    finished_early = models.BooleanField(default=False)
    stopped = models.BooleanField(default=False)
    hidden = models.BooleanField(
        default=False, help_text="An import has yet to publish it, or has replaced or undone it."
    )
    record_id = models.CharField(max_length=100, default=new_record_id)
    source = models.CharField(max_length=100, help_text="Where its record says it came from.")
    created_by = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="created_matches"
    )
    created_at = models.DateTimeField(default=timezone.now)
    version = models.PositiveIntegerField(default=0)
    # These two follow from the rest, and `settle` keeps them.
    status = models.CharField(max_length=10, choices=Status, default=Status.PLAYING)
    ended_at = models.DateTimeField(null=True, blank=True)

    links = GenericRelation(Link, "target_id", "target_type")

    objects = ShownMatches()
    with_hidden = models.Manager["Match"]()

    class Meta:
        verbose_name_plural = "matches"

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.played_on} ({self.slug})"

    def get_absolute_url(self) -> str:
        if self.kind == self.Kind.PAPER:
            return reverse("pad:sheet", args=[self.slug])
        return reverse("games:match" if self.is_over else "live:table", args=[self.slug])

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.rule_values)

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.STOPPED)


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField(help_text="From 0, in the order of play.")
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    holder = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="held_seats",
        help_text="Whose device plays this seat online.",
    )
    program = models.BooleanField(
        default=False, db_default=False, help_text="Played through the API, wholly or in part."
    )
    # For a match known only by its result. Imported totals may have a fraction.
    given_total = models.FloatField(null=True, blank=True)
    given_place = models.PositiveIntegerField(null=True, blank=True)
    # These three follow from the rest, and `settle` keeps them.
    total = models.FloatField(default=0)
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    rounds_won = models.PositiveSmallIntegerField(default=0)

    links = GenericRelation(Link, "target_id", "target_type")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_seat_a_number"),
            models.UniqueConstraint(fields=["match", "player"], name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.player.label

    @property
    def face(self) -> str:
        return self.player.face
