"""A round and what each seat was left with."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from .match import Match, Seat


class Round(models.Model):
    class End(models.TextChoices):
        KNOCK = "knock", _("Knock")
        OUT = "out", _("Going out")
        STOCK = "stock", _("Empty stock")

    match = models.ForeignKey(Match, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField(help_text="From 1.")
    end = models.CharField(max_length=5, choices=End, blank=True, help_text="Empty while in play.")
    by = models.ForeignKey(Seat, models.CASCADE, null=True, blank=True, related_name="rounds_ended")
    # Kept by `settle`: false while in play, and for a round left after the end of the match.
    counts = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="one_round_a_number")
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class RoundScore(models.Model):
    round = models.ForeignKey(Round, models.CASCADE, related_name="scores")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="scores")
    left = models.PositiveSmallIntegerField(help_text="The value left in hand.")
    cards = models.TextField(blank=True, help_text="The cards left, where they are known.")
    # Kept by `settle`.
    points = models.PositiveIntegerField(default=0)
    won = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "seat"], name="one_score_a_seat")]

    def __str__(self) -> str:
        return f"{self.left} left, {self.points} points"
