"""A competition, and each time its people sit down to play."""

from dataclasses import replace
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.engine.rules import Rules
from games.models import Match

from .league import NAME_LENGTH, League
from .member import Member


class NightQuerySet(models.QuerySet["Night"]):
    def club_nights(self) -> Self:
        return self.filter(format=Night.Format.NIGHT)

    def under_way(self) -> Self:
        return self.filter(planned=False, ended=False)

    def current(self, *leagues: League) -> Self:
        """Those under way, or planned for a day that has not passed there. The nearest first."""
        wanted = Q(pk__in=[])
        for league in leagues:
            wanted |= Q(league=league) & (Q(planned=False) | Q(day__gte=league.today()))
        return self.filter(wanted, ended=False).order_by("day", "starts_at", "pk")

    def coming(self, league: League) -> Self:
        return self.current(league).filter(planned=True)


class Night(models.Model):
    """A competition: games, each made of tables. It is named after its first format."""

    class Format(models.TextChoices):
        NIGHT = "night", _("Club night")
        FIXTURES = "fixtures", _("Fixtures")
        CHAMPIONSHIP = "championship", _("Championship")

    class Method(models.TextChoices):
        MIX = "mix", _("Avoid repeat opponents")
        STANDING = "standing", _("By standing")

    league = models.ForeignKey(League, models.CASCADE, related_name="nights")
    format = models.CharField(max_length=12, choices=Format, default=Format.NIGHT)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    day = models.DateField(help_text="The first, if it takes several.")
    starts_at = models.TimeField(null=True, blank=True, help_text="In the league's time zone.")
    kind = models.CharField(max_length=10, choices=Match.Kind, default=Match.Kind.PAPER)
    method = models.CharField(max_length=10, choices=Method, default=Method.MIX)
    table_size = models.PositiveSmallIntegerField(default=4, help_text="The most at one table.")
    rounds = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="In each match. Empty for the league's length."
    )
    place_ties = models.CharField(max_length=12, blank=True, help_text="Empty for the league's.")
    tie_breaks = models.JSONField(
        null=True, blank=True, help_text="The league's, copied at the cut or the end."
    )
    counts = models.BooleanField(default=True, help_text="In the league's standings.")
    games = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Before any cut. Empty if the number is not known."
    )
    cut = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="How many go through from a championship's qualifying."
    )
    # Those who are going, are here, or have entered.
    present = models.ManyToManyField(Member, related_name="nights")
    declined = models.ManyToManyField(Member, related_name="declined_nights", blank=True)
    planned = models.BooleanField(default=False, help_text="A club night that is yet to open.")
    ended = models.BooleanField(default=False)

    objects = NightQuerySet.as_manager()

    class Meta:
        ordering = ["-day", "-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["league"],
                condition=Q(format="night", planned=False, ended=False),
                name="one_open_night",
            )
        ]

    def __str__(self) -> str:
        return self.name or f"Club night {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("leagues:night", args=[self.league.slug, self.pk])

    @property
    def title(self) -> str:
        return self.name or str(self.get_format_display())

    @property
    def rules(self) -> Rules:
        rules = self.league.rules_lasting(self.rounds)
        return replace(rules, place_ties=self.place_ties) if self.place_ties else rules

    def keep_tie_breaks(self) -> None:
        """From now on, a change to the league's order leaves these standings as they are."""
        if self.tie_breaks is None:
            self.tie_breaks = self.league.tie_breaks
            self.save(update_fields=["tie_breaks"])

    @property
    def is_night(self) -> bool:
        return self.format == self.Format.NIGHT

    @property
    def is_fixtures(self) -> bool:
        return self.format == self.Format.FIXTURES

    @property
    def is_championship(self) -> bool:
        return self.format == self.Format.CHAMPIONSHIP


class Sitting(models.Model):
    """One game at every table. Until it is started, it is only a preview.

    A table is played as the Entry that has its sitting and number. A table of one is a bye.
    """

    class Stage(models.TextChoices):
        SEMI = "semi", _("Semi-finals")
        FINAL = "final", _("Final")

    night = models.ForeignKey(Night, models.CASCADE, related_name="sittings")
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    tables = models.JSONField(default=list, help_text="The ids of the members at each table.")
    started = models.BooleanField(default=False)
    by_hand = models.BooleanField(default=False, help_text="The organiser changed the seating.")
    stage = models.CharField(
        max_length=5, choices=Stage, blank=True, help_text="Empty before any cut."
    )
    earned = models.JSONField(
        default=list,
        blank=True,
        help_text="The ids of those who had earned this stage, as the organiser last saw.",
    )
    forfeits = models.JSONField(default=list, blank=True, help_text="The ids of members.")
    due = models.DateField(null=True, blank=True, help_text="The day to play a fixture by.")
    moved = models.JSONField(
        default=dict, blank=True, help_text="Other days than `due`, by table number."
    )

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["night", "number"], name="one_sitting_a_number")
        ]

    def __str__(self) -> str:
        return f"Game {self.number}"
