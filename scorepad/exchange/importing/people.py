"""Which member each name in a file stands for."""

from collections import Counter
from dataclasses import dataclass

from games.accounts.models import Player
from scorepad.leagues.models import League

from ..models import Import
from ..reading.names import alias_of, exact_key, loose_key
from ..reading.understood import Found, Reading
from .decisions import Decisions

# The id of a member's player; or text, for a computer or someone who is not a member yet.
Who = int | str


@dataclass(frozen=True)
class Person:
    written: str
    matches: int
    name: str
    player_id: int | None

    @property
    def who(self) -> Who:
        return self.player_id or exact_key(self.name)


class Roster:
    """A league's names, with merged spellings followed to the person."""

    def __init__(self, league: League | None) -> None:
        players = Player.objects.filter(member__league=league, member__hidden=False)
        found = list(players.select_related("merged_into")) if league else []
        self.people = {player.pk: player.person for player in found}
        self._exact = {exact_key(player.name): player.person for player in found}
        self._loose = {loose_key(player.name): player.person for player in found}
        self._aliases: dict[str, int] = {}
        done = league.imports.filter(state=Import.State.DONE).order_by("pk") if league else []
        for earlier in done:
            self._aliases |= earlier.aliases

    def who(self, player_id: int) -> Who:
        return self.people[player_id].pk if player_id in self.people else "computer"

    def identify(self, reading: Reading, decisions: Decisions) -> dict[str, Person]:
        counts = Counter(name for found in reading.found for name in humans_in(found))
        people = {}
        for written, matches in counts.items():
            name = decisions.names.get(written)
            member = self._exact.get(exact_key(name)) if name else self._guess(written, reading)
            people[written] = (
                Person(written, matches, member.name, member.pk)
                if member
                else Person(written, matches, name or written, None)
            )
        return people

    def _guess(self, written: str, reading: Reading) -> Player | None:
        """What an earlier import made of the name comes first: it follows a renamed member."""
        return (
            self.people.get(self._aliases.get(alias_of(written), 0))
            or self._exact.get(exact_key(written))
            or (self._loose.get(loose_key(written)) if reading.typed else None)
        )


def humans_in(found: Found) -> list[str]:
    return [name for name in found.record.players if name not in found.extras.computers]
