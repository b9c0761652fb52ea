"""What a league's competitions mean for one person: what comes next, and what they have won."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.accounts.models import User

from ..models import League, Member, Night, Sitting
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


def current_nights(leagues: Sequence[League]) -> list[Night]:
    """Each with the league that was given, which may remember who has which role."""
    by_id = {league.pk: league for league in leagues}
    nights = list(Night.objects.current(*leagues))
    for night in nights:
        night.league = by_id[night.league_id]
    return nights


def agenda(user: User, nights: Sequence[Night]) -> list[Item]:
    """What waits for `user` in these `current_nights`."""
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
    finals = member.league.nights.filter(
        sittings__stage=Sitting.Stage.FINAL, sittings__started=True
    )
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
    if plays and (coming := next((night for night in nights if night.planned), None)):
        yield Item(coming, member, answer_of(coming, member))
