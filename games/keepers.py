"""The one place where a higher layer plugs into a match. A league is such a keeper."""

import datetime
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import ClassVar, Protocol, Self

from django.db.models import Q

from games.accounts.models import Player, User
from games.models import Match, Seat
from games.web.locks import GUARDS, Guard


class Keeper(Protocol):
    """Whatever keeps one match. It answers questions, and writes to its own rows only."""

    # Its rows that are locked before any of its matches or players.
    guards: ClassVar[Sequence[Guard]]
    # The matches that it has taken out of everyone's own lists.
    withdrawn: ClassVar[Q]
    # The template that `{% keeper_panel %}` shows on the pages of any match.
    panel: ClassVar[str]

    @classmethod
    def of(cls, match: Match) -> Self | None: ...

    def name(self) -> str:
        """What heads the match's result when it is posted."""

    def roster(self) -> Sequence[Player]:
        """The only players that may be swapped in."""

    def final_players(self, seats: Sequence[Seat]) -> Sequence[Player]:
        """The name that each seat's result is kept under, once the match is over."""

    def final_day(self, just_ended: bool) -> datetime.date:
        """The day that the match counts on, once it is over."""

    def redating(self, day: datetime.date, accepted: str) -> AbstractContextManager[None]:
        """Around a change of date. It may raise a warning, unless that is the one `accepted`."""

    def follow(self, seats: Sequence[Seat], by: User | None) -> None:
        """Take in the match as it was just settled, in the same transaction, or refuse."""

    def keep_rematch(self, rematch: Match) -> datetime.date | None:
        """Keep this match too and say on which day, or decline with None."""


plugged_in: type[Keeper]


def plug_in(keeper: type[Keeper]) -> None:
    global plugged_in
    plugged_in = keeper
    GUARDS[:] = keeper.guards


def keeper_of(match: Match) -> Keeper | None:
    return plugged_in.of(match)
