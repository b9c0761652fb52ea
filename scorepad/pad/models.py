"""What the pad keeps beside the match itself."""

from django.db import models
from django.utils import timezone

from games.accounts.models import User
from games.models import Match, Round

COMMAND_ID_LENGTH = 64


class Change(models.Model):
    """One line of a match's history, with the values that undo and redo put back."""

    class Kind(models.TextChoices):
        ADD = "add"
        INSERT = "insert"
        EDIT = "edit"
        DELETE = "delete"
        PLAYERS = "players"
        DETAILS = "details"
        RESULT = "result"
        FINISH = "finish"
        STOP = "stop"
        RESUME = "resume"
        UNDO = "undo"
        REDO = "redo"

    match = models.ForeignKey(Match, models.CASCADE, related_name="changes")
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    made_at = models.DateTimeField(default=timezone.now)
    before = models.JSONField(null=True, blank=True)
    after = models.JSONField(null=True, blank=True)
    # No foreign key: a deleted round comes back under the same id.
    round_id = models.PositiveBigIntegerField(null=True, blank=True)
    round_number = models.PositiveSmallIntegerField(default=0)
    command_id = models.CharField(
        max_length=COMMAND_ID_LENGTH,
        blank=True,
        help_text="Made on the device, so that a round sent twice is stored once.",
    )
    undone = models.BooleanField(default=False)
    target = models.ForeignKey(
        "self",
        models.CASCADE,
        null=True,
        blank=True,
        related_name="+",
        help_text="The change that an undo or a redo acted on.",
    )

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["match", "command_id"],
                condition=~models.Q(command_id=""),
                name="one_change_a_command",
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class TypedRound(models.Model):
    """The hands as they were entered, such as `K 7 2`, to be shown again for a correction."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="+")
    hands = models.JSONField(help_text="By seat id.")

    def __str__(self) -> str:
        return " / ".join(self.hands.values())


class Rematch(models.Model):
    """Which match followed which, so that two phones asking for a rematch get the same one."""

    earlier = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    match = models.OneToOneField(Match, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"Match {self.match_id} after {self.earlier_id}"
