from django.db import models

from games.accounts.models import User

# A puzzle's hint has this many steps before the one that shows the answer.
HINTS = 2


class DailyResult(models.Model):
    """How a puzzle of the day went, on its day. The first result stands."""

    user = models.ForeignKey(User, models.CASCADE, related_name="daily_results", db_index=False)
    day = models.DateField()
    hints = models.PositiveSmallIntegerField(help_text="Steps of the hint seen, the answer too.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "day"], name="one_result_a_day")]

    def __str__(self) -> str:
        return f"Puzzle of {self.day}"
