"""A league, how it ranks, and its seasons."""

import datetime
from dataclasses import replace
from zoneinfo import ZoneInfo

from django.contrib.contenttypes.fields import GenericRelation
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.accounts.models import Link, User
from games.engine.rules import Rules
from games.models.match import new_slug
from games.web.locks import Rows, lock
from games.web.remembering import Remembering

NAME_LENGTH = 80


class Ranking(models.TextChoices):
    SHARE = "share", _("Success")
    WINS = "wins", _("Wins")
    POINTS = "points", _("Points")
    PLACES = "places", _("League points")
    RATING = "rating", _("Rating")


class TieBreak(models.TextChoices):
    WINS = "wins", _("More wins")
    POINTS = "points", _("More points")
    HEAD_TO_HEAD = "head_to_head", _("Head-to-head")
    CARDS_LEFT = "cards_left", _("Less left in hand")


def usual_tie_breaks() -> list[str]:
    """Those of every league until the order could be chosen. A new one is offered all four."""
    return [TieBreak.WINS.value, TieBreak.POINTS.value]


def usual_place_points() -> list[int]:
    return [5, 3, 2, 1]


class Scoring(models.Model):
    """How standings rank. A season takes a copy of its league's when it closes."""

    FIELDS = ("ranking", "best_of", "minimum", "place_points", "tie_breaks")

    ranking = models.CharField(max_length=10, choices=Ranking, default=Ranking.SHARE)
    best_of = models.PositiveSmallIntegerField(null=True, blank=True)
    minimum = models.PositiveSmallIntegerField(default=5)
    place_points = models.JSONField(default=usual_place_points, help_text="First place first.")
    tie_breaks = models.JSONField(default=usual_tie_breaks, blank=True, help_text="In order.")

    class Meta:
        abstract = True

    @property
    def counted_best(self) -> int | None:
        """A rating is not a sum of matches, so none can be dropped from it."""
        return None if self.ranking == Ranking.RATING else self.best_of

    @property
    def weighs_hands(self) -> bool:
        return TieBreak.CARDS_LEFT in self.tie_breaks

    def points_for(self, place: int) -> int:
        return int(self.place_points[place - 1]) if place <= len(self.place_points) else 0


class UndeletedLeagues(models.Manager["League"]):
    def get_queryset(self) -> models.QuerySet["League"]:
        return super().get_queryset().filter(deleted=False)


class League(Scoring, Remembering):
    RANKING_FIELDS = (*Scoring.FIELDS, "inactive_after")

    slug = models.SlugField(max_length=12, unique=True, default=new_slug, editable=False)
    name = models.CharField(max_length=NAME_LENGTH)
    key = models.TextField(help_text="The name, whatever its case and spacing.")
    time_zone = models.CharField(max_length=64)
    rule_values = models.JSONField(help_text="Every house rule, defaults included.")
    inactive_after = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Months without a match. Empty for never."
    )
    organisers = models.ManyToManyField(User, related_name="organised_leagues", blank=True)
    created_at = models.DateTimeField(auto_now_add=True)
    deleted = models.BooleanField(default=False, help_text="Its rows are still being removed.")
    public = models.BooleanField(default=False, help_text="Anyone may see its public page.")
    version = models.PositiveIntegerField(default=0)
    last_position = models.PositiveBigIntegerField(default=0)
    # The stored standings are right while these two are equal.
    changes_made = models.PositiveBigIntegerField(default=0)
    changes_counted = models.PositiveBigIntegerField(default=0)

    links = GenericRelation(Link, "target_id", "target_type")

    objects = UndeletedLeagues()
    with_deleted = models.Manager["League"]()

    class Meta:
        ordering = ["key"]
        constraints = [
            models.UniqueConstraint(
                fields=["key"], condition=models.Q(deleted=False), name="one_league_a_name"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:standings", args=[self.slug])

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.rule_values)

    def rules_lasting(self, rounds: int | None) -> Rules:
        """The length is the one rule that a single match, or a night, may choose for itself."""
        return self.rules if rounds is None else replace(self.rules, rounds=rounds)

    def day_of(self, moment: datetime.datetime) -> datetime.date:
        return timezone.localdate(moment, ZoneInfo(self.time_zone))

    def today(self) -> datetime.date:
        return self.day_of(timezone.now())

    def locked(self, *also: Rows) -> "League":
        """The league as it is now, held until the end of the transaction.

        The rows in `also` are locked and read again with it.
        """
        lock(league := League(pk=self.pk), *also)
        return league


class Season(Scoring):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=NAME_LENGTH)
    first_day = models.DateField()
    last_day = models.DateField()
    closed = models.BooleanField(default=False)
    champions = models.ManyToManyField("leagues.Member", related_name="titles", blank=True)
    planned_last_day = models.DateField(null=True, blank=True, help_text="If it was closed early.")
    # A season that is closed while it runs shares its last day with the next. These two are
    # positions of entries, and say where such a day is divided.
    opens_after = models.PositiveBigIntegerField(null=True, blank=True)
    closes_after = models.PositiveBigIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["-first_day", "-last_day", "-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def scoring(self) -> Scoring:
        return self if self.closed else self.league

    @property
    def is_over(self) -> bool:
        return self.closed or self.last_day < self.league.today()

    def includes(self, day: datetime.date) -> bool:
        return self.first_day <= day <= self.last_day

    def holds(self, day: datetime.date, position: int) -> bool:
        """Whether the entry with this day and position is in the season."""
        cut = self.opens_after
        too_early = day == self.first_day and cut is not None and position <= cut
        return self.includes(day) and not too_early and not self.closed_before(day, position)

    def closed_before(self, day: datetime.date, position: int) -> bool:
        """Whether such an entry came on the last day, but too late."""
        cut = self.closes_after
        return day == self.last_day and cut is not None and position > cut
