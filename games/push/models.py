"""The browsers that have asked for notifications, and what waits to be sent to each."""

from django.db import models
from django.utils import timezone

from games.accounts.models import User

ENDPOINT_LENGTH = 2000


class Device(models.Model):
    """One browser's push subscription."""

    key = models.CharField(max_length=64, unique=True, help_text="A hash of the endpoint.")
    user = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="devices", help_text="Empty if signed out."
    )
    sign_in = models.CharField(max_length=64, help_text="The session's hash of the password.")
    endpoint = models.CharField(max_length=ENDPOINT_LENGTH)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    language = models.CharField(max_length=10)
    site = models.CharField(max_length=255, help_text="The name by which it knows this server.")
    seen_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Device {self.pk}"


class Notice(models.Model):
    """Something to tell one device. It stays after it is sent, so that it is not sent again."""

    # With a constraint, a device that is dropped at the wrong moment would fail someone's move.
    device = models.ForeignKey(Device, models.CASCADE, related_name="notices", db_constraint=False)
    kind = models.CharField(max_length=20)
    subject = models.PositiveBigIntegerField(help_text="The id of a row, such as a table's.")
    occasion = models.CharField(max_length=40, blank=True, help_text="Such as which turn.")
    made_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, db_index=True, help_text="Empty after the last try.")
    failures = models.PositiveSmallIntegerField(default=0)
    sent = models.BooleanField(default=False, help_text="The push service has taken it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["kind", "subject", "device", "occasion"], name="one_notice_an_occasion"
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"
