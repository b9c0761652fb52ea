"""What the league does when the games app says that a match changed."""

from typing import Any

from django.dispatch import receiver

from games.accounts.models import User
from games.models import Match
from games.results import rematch_created, result_changed

from ..models import Entry
from ..permissions import PLAY
from . import entries


@receiver(result_changed)
def follow_result(match: Match, **kwargs: Any) -> None:
    if entry := Entry.objects.filter(match=match).select_related("league").first():
        entries.follow(entry, match)


@receiver(rematch_created)
def take_in_rematch(match: Match, earlier: Match, **kwargs: Any) -> None:
    entry = Entry.objects.listed().filter(match=earlier).select_related("league").first()
    if entry is None:
        return
    people = [match.created_by, *User.objects.filter(held_seats__match=match)]
    if any(user and user.has_perm(PLAY, entry.league) for user in people):
        match.played_on = entry.league.today()
        match.save(update_fields=["played_on"])
        entries.enter(entry.league, match)
