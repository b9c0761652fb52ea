"""What players did within rounds: knocks, undercuts and going out."""

from collections import Counter, defaultdict

from django.db.models import Count, F, Q, QuerySet

from games.models import Round, RoundScore

from ..models import Entry

_ENDED_IT = Q(round__by=F("seat"))
_KNOCK = Q(round__end=Round.End.KNOCK)
FEATS = {
    "knocks": _KNOCK & _ENDED_IT,
    "undercuts": _KNOCK & ~_ENDED_IT & Q(won=True),
    "undercut": _KNOCK & _ENDED_IT & Q(won=False),
    "outs": Q(round__end=Round.End.OUT) & _ENDED_IT,
}


def scores_in(entries: QuerySet[Entry]) -> QuerySet[RoundScore]:
    return RoundScore.objects.filter(round__counts=True, round__match__in=entries.values("match"))


def count_feats(
    scores: QuerySet[RoundScore], member_ids: dict[int, int]
) -> defaultdict[int, Counter[str]]:
    """For each member, the number of rounds played and of each feat."""
    counts = {name: Count("pk", filter=condition) for name, condition in FEATS.items()}
    by_member: defaultdict[int, Counter[str]] = defaultdict(Counter)
    rows = scores.values_list("seat__player").annotate(rounds=Count("pk"), **counts)
    for player_id, *numbers in rows:
        if member_id := member_ids.get(player_id):
            by_member[member_id].update(dict(zip(("rounds", *FEATS), numbers, strict=True)))
    return by_member
