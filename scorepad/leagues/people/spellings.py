"""Which member a seat counts for. A merge rewrites no seat, so one person may have many players."""

from ..models import League, Member


def member_ids(league: League) -> dict[int, int]:
    """For the id of each of the league's players, the id of the member that it counts as."""
    rows = league.members.values_list("player_id", "pk", "player__merged_into_id")
    by_player = {player_id: (pk, merged_into) for player_id, pk, merged_into in rows}

    def follow(player_id: int) -> int:
        pk, merged_into = by_player[player_id]
        return follow(merged_into) if merged_into else pk

    return {player_id: follow(player_id) for player_id in by_player}


def player_ids(member: Member) -> list[int]:
    """The ids of the member's own player, and of all that were merged into it."""
    return [player_id for player_id, pk in member_ids(member.league).items() if pk == member.pk]
