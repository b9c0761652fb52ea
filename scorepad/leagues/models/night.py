"""A club night, and each time its people sit down to play."""

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models import Match

from .league import League
from .member import Member


class Night(models.Model):
    class Method(models.TextChoices):
        MIX = "mix", _("Avoid repeat opponents")
        STANDING = "standing", _("By standing")

    league = models.ForeignKey(League, models.CASCADE, related_name="nights")
    day = models.DateField()
    kind = models.CharField(max_length=10, choices=Match.Kind, default=Match.Kind.PAPER)
    method = models.CharField(max_length=10, choices=Method, default=Method.MIX)
    table_size = models.PositiveSmallIntegerField(default=4, help_text="The most at one table.")
    rounds = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="In each match. Empty for the league's length."
    )
    present = models.ManyToManyField(Member, related_name="nights")
    ended = models.BooleanField(default=False)

    class Meta:
        ordering = ["-day", "-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["league"], condition=models.Q(ended=False), name="one_open_night"
            )
        ]

    def __str__(self) -> str:
        return f"Club night {self.day}"

    def get_absolute_url(self) -> str:
        return reverse("leagues:night", args=[self.league.slug, self.pk])


class Sitting(models.Model):
    """One game of the night at every table. Until it is started, it is only a preview."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="sittings")
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    tables = models.JSONField(default=list, help_text="The ids of the members at each table.")
    started = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["night", "number"], name="one_sitting_a_number")
        ]

    def __str__(self) -> str:
        return f"Game {self.number}"
