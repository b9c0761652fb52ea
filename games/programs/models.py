from django.db import models
from django.utils import timezone

from games.accounts.models import User
from games.web.text import NAME_LENGTH


class Token(models.Model):
    """What lets a program act as a user. The secret itself is never stored."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    made_on = models.DateField(default=timezone.localdate)
    used_on = models.DateField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
