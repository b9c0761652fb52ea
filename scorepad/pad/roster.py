"""Who may sit in a match: a league's own players, or any name."""

from collections.abc import Sequence

from games.accounts.guests import listed_player
from games.accounts.models import Player, User
from games.keepers import keeper_of
from games.models import Match


def roster_of(match: Match) -> Sequence[Player] | None:
    """The only players that may be swapped in, or None when names are free."""
    keeper = keeper_of(match)
    return keeper.roster() if keeper else None


def player_named(owner: User, name: str) -> Player:
    """The name in `owner`'s list, spelt as it was typed. Earlier matches keep their spelling."""
    exact = owner.listed_players.filter(name=name, merged_into=None, bot="").first()
    found = exact or listed_player(owner, name)
    if found.name == name:
        return found
    return Player.objects.create(name=name, listed_by=owner, user=found.user)


def renamed(player: Player, name: str, owner: User) -> Player:
    """The player for a seat whose name was retyped. No row is rewritten: other matches share it."""
    return player_named(owner, name)
