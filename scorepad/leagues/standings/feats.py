"""What players did within rounds: knocks, undercuts and going out."""

from collections import Counter, defaultdict

from django.db.models import QuerySet

from games.figures import FEAT_COUNTS
from games.figures import FEATS as FEATS
from games.models import RoundScore

from ..models import Entry


def scores_in(entries: QuerySet[Entry]) -> QuerySet[RoundScore]:
    return RoundScore.objects.filter(round__counts=True, round__match__in=entries.values("match"))


def count_feats(
    scores: QuerySet[RoundScore], member_ids: dict[int, int]
) -> defaultdict[int, Counter[str]]:
    """For each member, the number of rounds played and of each feat."""
    by_member: defaultdict[int, Counter[str]] = defaultdict(Counter)
    rows = scores.values_list("seat__player").annotate(**FEAT_COUNTS)
    for player_id, *numbers in rows:
        if member_id := member_ids.get(player_id):
            by_member[member_id].update(dict(zip(FEAT_COUNTS, numbers, strict=True)))
    return by_member
