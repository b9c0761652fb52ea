"""What the league does when the games app says that a match changed."""

from typing import Any

from django.dispatch import receiver

from games.accounts.models import Player, User
from games.keepers import Keeper, plug_in
from games.live.models import Table
from games.models import Match
from games.results import rematch_created, result_changed
from scorepad.pad.roster import ROSTERS

from ..models import Entry, League
from ..permissions import PLAY, LeagueBackend
from . import entries


@receiver(result_changed)
def follow_result(match: Match, **kwargs: Any) -> None:
    if entry := Entry.objects.filter(match=match).select_related("league").first():
        with entries.edited_by(entries.editor.get() or _last_scorer(match)):
            entries.follow(entry, match)


def _last_scorer(match: Match) -> User | None:
    change = match.changes.select_related("user").first()
    return change.user if change else None


@receiver(rematch_created)
def take_in_rematch(match: Match, earlier: Match, **kwargs: Any) -> None:
    entry = Entry.objects.listed().filter(match=earlier).select_related("league").first()
    if entry is None:
        return
    people = [match.created_by, *User.objects.filter(held_seats__match=match)]
    if any(user and user.has_perm(PLAY, entry.league) for user in people):
        match.played_on = entry.league.today()
        match.save(update_fields=["played_on"])
        # The earlier table may have been an ordinary one, which its host could stop alone.
        Table.objects.filter(match=match).update(by_agreement=True)
        entries.enter(entry.league, match)


def roster(match: Match) -> list[Player] | None:
    entry = Entry.objects.filter(match=match).select_related("league").first()
    return [member.player for member in entry.league.members.people()] if entry else None


ROSTERS.append(roster)
plug_in(Keeper(League, "entries__match", "members__player", LeagueBackend.withdrawn))
