"""What a league's competitions mean for one person: what comes next, and what they have won."""

from collections.abc import Iterator
from typing import NamedTuple

from games.accounts.models import User

from ..models import League, Member, Night
from ..people.members import member_of
from ..permissions import ORGANISE, leagues_played_by
from .games import Table
from .state import State


class Item(NamedTuple):
    night: Night
    member: Member | None
    # Their answer to a planned night, if they have given one.
    going: bool | None = None
    table: Table | None = None
    needs_decision: bool = False


def agenda(user: User, league: League | None = None) -> list[Item]:
    """In this league, or in all that `user` plays in."""
    leagues = leagues_played_by(user).filter(nights__ended=False).distinct()
    return [
        item
        for each in (leagues.filter(pk=league.pk) if league else leagues)
        for item in _items(each, user)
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


def _items(league: League, user: User) -> Iterator[Item]:
    member = member_of(league, user)
    for night in league.nights.under_way():
        state = State(night)
        if state.bracket and user.has_perm(ORGANISE, league) and state.dispute:
            yield Item(night, member, needs_decision=True)
        elif table := state.next_table_of(member):
            yield Item(night, member, table=table)
    if member and not member.retired and (coming := league.nights.coming(league).first()):
        yield Item(coming, member, answer_of(coming, member))
