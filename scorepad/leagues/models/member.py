"""The names in a league, and requests to be known by one."""

from typing import Self

from django.contrib.contenttypes.fields import GenericRelation
from django.db import models
from django.urls import reverse

from games.accounts.models import Link, Player, User

from .league import League


class MemberQuerySet(models.QuerySet["Member"]):
    def people(self) -> Self:
        """One for each person, by name: no merged spellings."""
        named = self.filter(hidden=False, player__merged_into=None)
        return named.select_related("player").order_by("key")

    def active(self) -> Self:
        return self.people().filter(retired=False)


class Member(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="members")
    player = models.OneToOneField(Player, models.CASCADE, related_name="member")
    key = models.TextField(help_text="The name, whatever its case and spacing.")
    retired = models.BooleanField(default=False)
    hidden = models.BooleanField(default=False, help_text="Part of an import still under way.")
    pinned_table = models.PositiveSmallIntegerField(null=True, blank=True)
    gave_user = models.BooleanField(
        default=False, help_text="Merging this spelling gave its user to the name that was kept."
    )

    links = GenericRelation(Link, "target_id", "target_type")

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "key"], name="one_member_a_name")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("leagues:player", args=[self.league.slug, self.pk])

    @property
    def name(self) -> str:
        return self.player.name

    @property
    def person(self) -> "Member":
        """The member that this one counts as, after merges."""
        return self.player.person.member if self.player.merged_into_id else self


class Claim(models.Model):
    """Someone says that a name is theirs, and waits for an organiser."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="claims")
    user = models.ForeignKey(User, models.CASCADE, related_name="claims")
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["made_at"]
        constraints = [models.UniqueConstraint(fields=["member", "user"], name="one_claim_a_name")]

    def __str__(self) -> str:
        return f"{self.user} as {self.member}"
