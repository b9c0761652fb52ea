"""Who may sit in a match: a league's own players, or any name."""

from collections.abc import Callable, Sequence

from games.accounts.guests import listed_player
from games.accounts.models import Player, User
from games.models import Match

# Each gives the players of the league that a match counts in, or None if it is in none of theirs.
ROSTERS: list[Callable[[Match], Sequence[Player] | None]] = []


def roster_of(match: Match) -> Sequence[Player] | None:
    """The only players that may be swapped in, or None when names are free."""
    for source in ROSTERS:
        if (players := source(match)) is not None:
            return players
    return None


def player_named(owner: User, name: str) -> Player:
    """The name in `owner`'s list. Of two spellings, the exact one is meant."""
    exact = owner.listed_players.filter(name=name, merged_into=None, bot="").first()
    return exact or listed_player(owner, name)


def renamed(player: Player, name: str, owner: User) -> Player:
    """The player for a seat whose name was retyped. No row is rewritten: other matches share it."""
    found = player_named(owner, name)
    if found == player and found.name != name:
        return Player.objects.create(name=name, listed_by=owner, user=player.user)
    return found
