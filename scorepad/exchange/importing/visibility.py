"""Hiding and showing any number of a league's matches in a few statements.

A hidden match is in no league page, and in nobody's own list of finished or open matches. Its
entry holds a stand-in id, so that a match and its correction can exist side by side.
"""

from django.db.models import Case, CharField, F, OuterRef, QuerySet, Subquery, Value, When
from django.db.models.functions import Cast, Concat
from django.utils import timezone

from games.models import Match
from scorepad.leagues.models import Entry

# No record can have this in its id.
_MARK = "\x1f"


def stand_in_id(match_id: int) -> str:
    return f"{_MARK}{match_id}"


def hide(entries: QuerySet[Entry]) -> None:
    hide_matches(Match.objects.filter(entry__in=entries))
    entries.update(hidden=True, record_id=Concat(Value(_MARK), Cast("match_id", CharField())))


def hide_matches(matches: QuerySet[Match]) -> None:
    matches.update(ended_at=None, status=Match.Status.STOPPED, version=F("version") + 1)


def show(entries: QuerySet[Entry]) -> None:
    finished = Match.objects.filter(entry__in=entries.filter(finished=True))
    finished.update(status=Match.Status.FINISHED, ended_at=timezone.now())
    Match.objects.filter(entry__in=entries.filter(finished=False)).update(
        status=Case(When(stopped=True, then=F("status")), default=Value(Match.Status.PLAYING)),
        ended_at=Case(When(stopped=True, then=Value(timezone.now()))),
    )
    own_id = Match.objects.filter(pk=OuterRef("match_id")).values("record_id")
    entries.update(hidden=False, record_id=Subquery(own_id))
