"""Where a higher layer plugs into a match. A league is such a keeper; `games` knows no more."""

from dataclasses import dataclass

from django.db.models import Model, Q

from games.accounts.models import Player
from games.models import Match
from games.web.locks import GUARDS, Guard


@dataclass(frozen=True)
class Keeper:
    """A kind of row that keeps matches and players, and is locked before any of them."""

    model: type[Model]
    # The lookups that lead from such a row to its matches, and to its players.
    matches: str
    players: str
    # The matches that it has taken out of everyone's own lists.
    withdrawn: Q


KEEPERS: list[Keeper] = []


def plug_in(keeper: Keeper) -> None:
    KEEPERS.append(keeper)
    GUARDS.append(Guard(keeper.model, keeper.matches, Match))
    GUARDS.append(Guard(keeper.model, keeper.players, Player))
