"""Finding matches that seat one person twice, under two names that were merged."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import QuerySet

from games.accounts.models import Player
from games.models import Match, Seat


class Double(NamedTuple):
    """Two names of one person that met. Separating `spelling` makes them two people again."""

    spelling: Player
    other: Player
    match_ids: list[int]

    @property
    def names(self) -> dict[str, str]:
        return {"one": self.spelling.name, "other": self.other.name}


def doubles_in(matches: QuerySet[Match]) -> list[Double]:
    merged = Player.objects.exclude(merged_into=None)
    merges = dict(merged.values_list("pk", "merged_into__pk"))

    def trail(pk: int) -> list[int]:
        return [pk, *trail(merges[pk])] if pk in merges else [pk]

    with_spellings = matches.filter(seats__player__merged_into__isnull=False)
    seats = Seat.objects.filter(match__in=with_spellings).order_by("match", "number")
    seated: dict[tuple[int, int], int] = {}
    met = defaultdict(list)
    for match_id, pk in seats.values_list("match", "player"):
        first = seated.setdefault((match_id, trail(pk)[-1]), pk)
        if first != pk:
            # The other may lie on the way from this one to the person, so this one is separated.
            further, nearer = sorted((first, pk), key=lambda pk: (-len(trail(pk)), pk))
            met[further, nearer].append(match_id)
    players = Player.objects.in_bulk({pk for pair in met for pk in pair})
    return [Double(players[one], players[other], ids) for (one, other), ids in met.items()]
