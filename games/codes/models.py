"""A short code (Code), and a guest's games on their way to another device (Transfer)."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.accounts.models import Link, User

from .spelling import LENGTH


class Code(models.Model):
    """For a few minutes it stands for a link, or for a guest who wants another device."""

    text = models.CharField(max_length=LENGTH, unique=True)
    expires_at = models.DateTimeField(db_index=True)
    link = models.ForeignKey(Link, models.CASCADE, null=True, related_name="codes")
    page = models.CharField(
        max_length=200, blank=True, help_text="Where it leads, if not where its link does."
    )
    guest = models.ForeignKey(User, models.CASCADE, null=True, related_name="codes")

    def __str__(self) -> str:
        return f"code {self.pk}"


class DeviceKind(models.TextChoices):
    """Each value is a word of such a device's User-Agent. The first that is found there counts."""

    IPHONE = "iPhone", _("An iPhone")
    IPAD = "iPad", _("An iPad")
    ANDROID = "Android", _("An Android phone or tablet")
    WINDOWS = "Windows", _("A Windows computer")
    MAC = "Macintosh", _("A Mac or an iPad")
    OTHER = "", _("Another kind of device")


class Transfer(models.Model):
    """A device has typed a guest's code. Once done, the row says which sessions are the guest's."""

    class Stage(models.TextChoices):
        ASKED = "asked"
        REFUSED = "refused"
        ALLOWED = "allowed"
        DONE = "done"

    guest = models.ForeignKey(User, models.CASCADE, related_name="transfers")
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.ASKED)
    expires_at = models.DateTimeField()
    browser = models.CharField(max_length=64, db_index=True, help_text="The one that typed it.")
    number = models.PositiveSmallIntegerField(help_text="Shown on both devices.")
    device = models.CharField(max_length=10, choices=DeviceKind, blank=True)
    network = models.CharField(max_length=64, blank=True, help_text="Hashed.")
    first_session = models.CharField(max_length=40, blank=True)
    second_session = models.CharField(max_length=40, blank=True)

    def __str__(self) -> str:
        return f"transfer {self.pk}"
