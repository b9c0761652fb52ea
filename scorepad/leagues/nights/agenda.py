"""What a league's competitions mean for one person: what comes next, and what they have won."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.accounts.models import User

from ..models import League, Member, Night
from ..people.members import member_of
from ..permissions import ORGANISE
from .state import State
from .values import Table


class Item(NamedTuple):
    night: Night
    member: Member | None
    # Their answer to a planned night, if they have given one.
    going: bool | None = None
    table: Table | None = None
    needs_decision: bool = False


def unended(leagues: Sequence[League]) -> list[Night]:
    """The competitions that are planned or under way, the nearest first."""
    by_id = {league.pk: league for league in leagues}
    nights = Night.objects.filter(league__in=by_id, ended=False).order_by("day", "starts_at", "pk")
    for night in nights:
        night.league = by_id[night.league_id]
    return list(nights)


def agenda(user: User, nights: Sequence[Night]) -> list[Item]:
    """What waits for `user` in these `unended` competitions."""
    return [
        item
        for league in dict.fromkeys(night.league for night in nights)
        for item in _items(league, user, [night for night in nights if night.league == league])
    ]


def answer_of(night: Night, member: Member | None) -> bool | None:
    if member is None:
        return None
    if member in night.present.all():
        return True
    return False if member in night.declined.all() else None


def championships_won(member: Member) -> list[Night]:
    finals = member.league.nights.filter(sittings__stage="final", sittings__started=True)
    return [night for night in finals if State(night).champion == member]


def _items(league: League, user: User, nights: Sequence[Night]) -> Iterator[Item]:
    member = member_of(league, user)
    plays = member is not None and not member.retired
    if not plays and not user.has_perm(ORGANISE, league):
        return
    for night in (night for night in nights if not night.planned):
        state = State(night)
        if state.bracket and user.has_perm(ORGANISE, league) and state.dispute:
            yield Item(night, member, needs_decision=True)
        elif table := state.next_table_of(member):
            yield Item(night, member, table=table)
    coming = [night for night in nights if night.planned and night.day >= league.today()]
    if plays and coming:
        yield Item(coming[0], member, answer_of(coming[0], member))
