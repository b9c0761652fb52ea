"""Standings and ratings as last calculated. `standings.cache` keeps them, and can rebuild them."""

from django.db import models

from .league import League, Season
from .member import Member


class Standing(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="standings")
    season = models.ForeignKey(
        Season, models.CASCADE, null=True, blank=True, related_name="+", help_text="None: all time."
    )
    member = models.ForeignKey(Member, models.CASCADE, related_name="standings")
    tally = models.JSONField(help_text="The fields of a Tally.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["season", "member"], name="one_standing_a_season"),
            models.UniqueConstraint(
                fields=["member"], condition=models.Q(season=None), name="one_standing_for_all_time"
            ),
        ]

    def __str__(self) -> str:
        return f"Standing {self.pk}"


class Rating(models.Model):
    member = models.OneToOneField(Member, models.CASCADE, primary_key=True, related_name="rating")
    skill = models.JSONField(help_text="The fields of a Skill.")

    def __str__(self) -> str:
        return f"Rating {self.pk}"
