"""The one place where a higher layer plugs into a match. A league is such a keeper."""

import datetime
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import ClassVar, NamedTuple, Protocol, Self

from django.db.models import Q, QuerySet

from games.accounts.models import Player, User
from games.engine.rules import Rules
from games.models import Match, Seat
from games.web.locks import GUARDS, Guard


class Offer(NamedTuple):
    """A keeper that would take a user's new pad, with what a device needs to begin one alone."""

    key: str
    name: str
    rules: Rules
    players: Sequence[Player]
    # Whether this user may stop its matches without asking anyone.
    may_end: bool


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

    @classmethod
    def offers(cls, user: User) -> Sequence[Offer]: ...

    @classmethod
    def fellows(cls, user: User) -> QuerySet[Player]:
        """The other users' names, in every keeper that `user` plays in."""

    @classmethod
    def admit(cls, user: User, key: str, player_ids: Sequence[int | None]) -> Sequence[Player]:
        """Lock the keeper of this offer, and give its players with these ids, or refuse."""

    @classmethod
    def keep_new(cls, key: str, match: Match) -> None:
        """Keep a match between players that it has just admitted."""

    @property
    def key(self) -> str:
        """As in its offer."""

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

    def correcting(self, accepted: str) -> AbstractContextManager[None]:
        """As `redating`, around a change of the result or of who played."""

    def follow(
        self, seats: Sequence[Seat], by: User | None, ended_at: datetime.datetime | None = None
    ) -> None:
        """Take in the match as it was just settled, in the same transaction, or refuse.

        `ended_at` is when it had ended, if it was over before.
        """

    def keep_rematch(
        self, rematch: Match, day: datetime.date | None = None
    ) -> datetime.date | None:
        """Keep this match too, on `day` or its own today, and say which. None declines."""


plugged_in: type[Keeper]


def plug_in(keeper: type[Keeper]) -> None:
    global plugged_in
    plugged_in = keeper
    GUARDS[:] = keeper.guards


def keeper_of(match: Match) -> Keeper | None:
    return plugged_in.of(match)
