"""Seasons: spans of days that do not overlap. A match is in the season that holds its day."""

import datetime
from collections.abc import Iterable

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


def find_season(league: League, name: str) -> Season | None:
    return next(
        (season for season in league.seasons.all() if name_key(season.name) == name_key(name)), None
    )


def current_season(league: League, among: Iterable[Season] | None = None) -> Season | None:
    """The season that is running, or else the one that ended last. `among` is latest first."""
    today, seasons = league.today(), league.seasons.all() if among is None else among
    return next((season for season in seasons if season.first_day <= today), None)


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
        season.refresh_from_db(fields=["closed", *Scoring.FIELDS])
    season.name = tidy(season.name)[:NAME_LENGTH]
    if season.last_day < season.first_day:
        raise Refused(_("A season cannot end before it starts."))
    for other in league.seasons.all():
        if other != season:
            _check_apart(season, other)
    season.save()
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
        season.closed, season.last_day = True, min(season.last_day, league.today())
        season.save()
        if league.entries.counted().filter(day__gt=season.last_day).exists():
            invalidate(league)
        season.champions.set(row.member for row in standings(league, season).leaders)
        history.log(league, "season_closed", by, season=season.name)


@transaction.atomic
def reopen(season: Season, by: User | None) -> None:
    season.league.locked(season)
    if not season.closed:
        return
    season.closed = False
    season.save(update_fields=["closed"])
    season.champions.clear()
    invalidate(season.league)
    history.log(season.league, "season_reopened", by, season=season.name)


@transaction.atomic
def delete(season: Season, by: User | None) -> None:
    """The season's matches stay, and count for all time."""
    season.league.locked(season)
    invalidate(season.league)
    history.log(season.league, "season_deleted", by, season=season.name)
    season.delete()


def _check_apart(season: Season, other: Season) -> None:
    if name_key(other.name) == name_key(season.name):
        raise Refused(_("There is already a season called %(season)s.") % {"season": other.name})
    if season.first_day <= other.last_day and other.first_day <= season.last_day:
        raise Refused(
            _("Those dates overlap %(season)s, which runs from %(first)s to %(last)s.")
            % {"season": other.name, "first": day(other.first_day), "last": day(other.last_day)}
        )
