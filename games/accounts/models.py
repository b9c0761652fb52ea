"""People (User), the names they play under (Player), and secret addresses (Link)."""

import secrets

from django.contrib.auth import get_backends
from django.contrib.auth.models import AbstractUser
from django.contrib.contenttypes.fields import GenericForeignKey
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import PermissionDenied
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.web.faces import Avatar, computer_face, default_avatar
from games.web.text import NAME_LENGTH, digits


class User(AbstractUser):
    """An account, or a guest: someone who has given at most a name, and has no password."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    name = models.CharField(_("name"), max_length=NAME_LENGTH, blank=True)
    avatar = models.CharField(_("avatar"), max_length=20, choices=Avatar, blank=True)

    def __str__(self) -> str:
        return self.get_full_name()

    @property
    def is_guest(self) -> bool:
        return not self.has_usable_password()

    @property
    def face(self) -> str:
        return self.avatar or default_avatar(self.pk)

    def get_full_name(self) -> str:
        return self.name or (str(_("Guest")) if self.is_guest else self.username)

    def get_short_name(self) -> str:
        return self.get_full_name()

    def has_perm(self, perm: str, obj: models.Model | None = None) -> bool:
        """Only the backends decide about a match or a league: a superuser has no free pass."""
        if obj is None:
            return super().has_perm(perm)
        backends = [backend for backend in get_backends() if hasattr(backend, "has_perm")]
        try:
            return any(backend.has_perm(self, perm, obj) for backend in backends)
        except PermissionDenied:
            return False


class Level(models.TextChoices):
    BEGINNER = "beginner", pgettext_lazy("computer player", "Beginner")
    CASUAL = "casual", pgettext_lazy("computer player", "Casual")
    GREEDY = "greedy", pgettext_lazy("computer player", "Greedy")
    EXPERT = "expert", pgettext_lazy("computer player", "Expert")
    LEVEL1 = "level1", pgettext_lazy("computer player", "Rabbit")
    LEVEL2 = "level2", pgettext_lazy("computer player", "Frog")
    LEVEL3 = "level3", pgettext_lazy("computer player", "Rooster")
    LEVEL4 = "level4", pgettext_lazy("computer player", "Swan")
    LEVEL5 = "level5", pgettext_lazy("computer player", "Giraffe")
    LEVEL6 = "level6", pgettext_lazy("computer player", "Elephant")
    LEVEL7 = "level7", pgettext_lazy("computer player", "Horse")
    LEVEL8 = "level8", pgettext_lazy("computer player", "Fox")
    LEVEL9 = "level9", pgettext_lazy("computer player", "Lion")
    LEVEL10 = "level10", pgettext_lazy("computer player", "Dragon")


class Player(models.Model):
    """A name that results are kept under: in one league, or in one user's own list."""

    name = models.CharField(max_length=NAME_LENGTH)
    user = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="players",
        help_text="Who this is, if they use the site.",
    )
    listed_by = models.ForeignKey(
        User,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="listed_players",
        help_text="Whose own list this name is in. Empty for a league's names.",
    )
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="spellings"
    )
    bot = models.CharField(max_length=10, choices=Level, blank=True)

    def __str__(self) -> str:
        return self.label

    @property
    def person(self) -> "Player":
        """The player that this one counts as, after merges."""
        return self.merged_into.person if self.merged_into else self

    @property
    def label(self) -> str:
        return player_label(self.person.name, self.bot)

    @property
    def face(self) -> str:
        """The key of its picture. Fetch `user` with the player, or this costs a query."""
        if self.bot:
            return computer_face(self.bot)
        person = self.person
        return person.user.face if person.user else default_avatar(person.pk)


def player_label(name: str, bot: str) -> str:
    """The name to show. A computer's is stored as `greedy 2`, and shown translated."""
    return f"{Level(bot).label}{digits(name.removeprefix(bot))}" if bot else name


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Link(models.Model):
    """A secret address that gives a role on its target: a seat, a match or a league."""

    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    role = models.CharField(max_length=20)
    revoked = models.BooleanField(default=False)
    target_type = models.ForeignKey(ContentType, models.CASCADE)
    target_id = models.PositiveBigIntegerField()
    target = GenericForeignKey("target_type", "target_id")
    holders = models.ManyToManyField(User, related_name="links", blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        indexes = [models.Index(fields=["target_type", "target_id"])]
        constraints = [
            models.UniqueConstraint(
                fields=["target_type", "target_id", "role"],
                condition=models.Q(revoked=False),
                name="one_open_link_a_role",
            )
        ]

    def __str__(self) -> str:
        return f"{self.role} link {self.pk}"

    @property
    def is_open(self) -> bool:
        return not self.revoked and self.target is not None

    @property
    def path(self) -> str:
        return reverse("accounts:link", args=[self.token])


class Receipt(models.Model):
    """A creating form that has been carried out, and where its answer led."""

    key = models.CharField(max_length=64, primary_key=True)
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="receipts")
    address = models.TextField()
    made_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.address
