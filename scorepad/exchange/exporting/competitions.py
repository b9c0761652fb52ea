"""A league's competitions as they are stored, with names for members and ids for matches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from games.models import Match
from scorepad.leagues.models import League, Night, Sitting

from .records import Json

PLAIN_FIELDS = (
    *("format", "name", "kind", "method", "table_size", "rounds", "place_ties", "tie_breaks"),
    *("counts", "games", "cut", "planned", "ended"),
)


def competitions_of(league: League) -> Iterator[Json]:
    members = dict(league.members.filter(hidden=False).values_list("pk", "player__name"))
    seated = league.entries.filter(hidden=False).exclude(sitting=None)
    played = seated.exclude(match__status=Match.Status.WAITING)
    matches = defaultdict(list)
    for sitting_id, table, record_id in played.values_list("sitting", "table_number", "record_id"):
        matches[sitting_id].append({"table": table, "id": record_id})

    def names(ids: Iterable[int]) -> list[str]:
        return [members[pk] for pk in ids if pk in members]

    def game(sitting: Sitting) -> Json:
        return {
            "stage": sitting.stage,
            "started": sitting.started,
            "by_hand": sitting.by_hand,
            "due": sitting.due and sitting.due.isoformat(),
            "moved": sitting.moved,
            "tables": [names(table) for table in sitting.tables],
            "earned": names(sitting.earned),
            "forfeits": names(sitting.forfeits),
            "matches": matches[sitting.pk],
        }

    nights = Night.objects.filter(league=league).order_by("pk")
    for night in nights.prefetch_related("present", "declined", "sittings").iterator(200):
        yield {name: getattr(night, name) for name in PLAIN_FIELDS} | {
            "day": night.day.isoformat(),
            "starts_at": night.starts_at and night.starts_at.isoformat(),
            "present": names(sorted(member.pk for member in night.present.all())),
            "declined": names(sorted(member.pk for member in night.declined.all())),
            "sittings": [game(sitting) for sitting in night.sittings.all()],
        }
