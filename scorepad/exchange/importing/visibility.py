"""Hiding and showing any number of a league's matches in two statements."""

from django.db.models import F, QuerySet

from games.models import Match
from scorepad.leagues.models import Entry


def set_hidden(entries: QuerySet[Entry], hidden: bool) -> None:
    Match.with_hidden.filter(entry__in=entries).update(hidden=hidden, version=F("version") + 1)
    entries.update(hidden=hidden)
