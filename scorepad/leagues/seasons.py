"""Seasons: spans of days that do not overlap. A match is in the season that holds its day.

One that is closed while it runs ends at that moment, and the next may have the rest of the day.
"""

import datetime
import sys
from collections.abc import Iterable
from itertools import pairwise
from math import inf

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.web.refusals import Refused
from games.web.text import day, name_key, tidy

from . import history
from .models import League, Season
from .models.league import NAME_LENGTH, Scoring
from .standings.cache import freshen, invalidate
from .standings.table import standings

DAY = datetime.timedelta(days=1)


def find_season(league: League, name: str) -> Season | None:
    return next(
        (season for season in league.seasons.all() if name_key(season.name) == name_key(name)), None
    )


def current_season(league: League, among: Iterable[Season] | None = None) -> Season | None:
    """The season that is running, or else the one that ended last. `among` is latest first."""
    today, seasons = league.today(), league.seasons.all() if among is None else among
    return next((season for season in seasons if season.first_day <= today), None)


def ready_to_close(league: League) -> list[Season]:
    return list(league.seasons.filter(closed=False, last_day__lt=league.today()))


def first_free_day(season: Season) -> datetime.date:
    """The day on which the next season can start."""
    return season.last_day + DAY if season.closes_after is None else season.last_day


def add_season(
    league: League,
    name: str,
    first_day: datetime.date,
    last_day: datetime.date,
    by: User | None = None,
) -> Season:
    season = Season(league=league, name=name, first_day=first_day, last_day=last_day)
    save(season, by)
    return season


@transaction.atomic
def save(season: Season, by: User | None) -> None:
    league = season.league.locked()
    if season.pk:
        # Whether it is closed, and how it then ranks, are not the caller's to save.
        last_day = season.last_day
        kept = ["closed", "last_day", "planned_last_day", "closes_after", *Scoring.FIELDS]
        season.refresh_from_db(fields=kept)
        if last_day != season.last_day:
            season.last_day, season.planned_last_day, season.closes_after = last_day, None, None
    season.name = tidy(season.name)[:NAME_LENGTH]
    if season.last_day < season.first_day:
        raise Refused(_("A season cannot end before it starts."))
    for other in league.seasons.all():
        if other != season:
            _check_apart(season, other)
    season.save()
    _join_up(league)
    season.refresh_from_db(fields=["opens_after"])
    invalidate(league)
    days = {"first_day": season.first_day.isoformat(), "last_day": season.last_day.isoformat()}
    history.log(league, "season_saved", by, season=season.name, **days)


def close(season: Season, by: User | None) -> None:
    """Name the champion, who then stays so whatever is corrected or changed."""
    freshen(season.league)
    with transaction.atomic():
        league = season.league.locked(season)
        if season.closed:
            return
        if league.today() < season.first_day:
            raise Refused(_("%(season)s has not started yet.") % {"season": season.name})
        for name in Scoring.FIELDS:
            setattr(season, name, getattr(league, name))
        if (today := league.today()) < season.last_day:
            season.planned_last_day, season.last_day = season.last_day, today
            season.closes_after = None
        if today == season.last_day and season.closes_after is None:
            season.closes_after = league.last_position
        season.closed = True
        season.save()
        _join_up(league)
        if league.entries.counted().since(season).exists():
            invalidate(league)
        season.champions.set(row.member for row in standings(league, season).leaders)
        history.log(league, "season_closed", by, season=season.name)


@transaction.atomic
def reopen(season: Season, by: User | None) -> None:
    """It gets back the days that closing took, as far as the next season leaves them free."""
    league = season.league.locked(season)
    if not season.closed:
        return
    last_day = season.planned_last_day or season.last_day
    later = [one for one in league.seasons.all() if _span(one) > _span(season)]
    free_until = min([last_day, *(one.first_day - DAY for one in later)])
    if free_until >= season.last_day:
        season.last_day, season.closes_after = free_until, None
    season.closed, season.planned_last_day = False, None
    season.save()
    season.champions.clear()
    invalidate(season.league)
    history.log(season.league, "season_reopened", by, season=season.name)


@transaction.atomic
def delete(season: Season, by: User | None) -> None:
    """The season's matches stay, and count for all time."""
    season.league.locked(season)
    invalidate(season.league)
    history.log(season.league, "season_deleted", by, season=season.name)
    # An open season gets back the rest of a day that it shared with this one.
    sharing = season.league.seasons.filter(closed=False, last_day=season.first_day)
    sharing.update(closes_after=None)
    season.delete()
    _join_up(season.league)


def _span(season: Season) -> tuple[datetime.date, datetime.date, float, int]:
    """Puts seasons in order, even several of one day."""
    cut = inf if season.closes_after is None else season.closes_after
    return season.first_day, season.last_day, cut, season.pk or sys.maxsize


def _join_up(league: League) -> None:
    """A season that starts on the day when another was closed starts where that one stopped."""
    in_order = sorted(Season.objects.filter(league=league), key=_span)
    for season in in_order:
        season.opens_after = None
    for earlier, later in pairwise(in_order):
        if earlier.last_day == later.first_day:
            later.opens_after = earlier.closes_after
    Season.objects.bulk_update(in_order, ["opens_after"])


def _check_apart(season: Season, other: Season) -> None:
    if name_key(other.name) == name_key(season.name):
        raise Refused(_("There is already a season called %(season)s.") % {"season": other.name})
    earlier, later = sorted((season, other), key=_span)
    if later.first_day < first_free_day(earlier):
        raise Refused(
            _("Those dates overlap %(season)s, which runs from %(first)s to %(last)s.")
            % {"season": other.name, "first": day(other.first_day), "last": day(other.last_day)}
        )
