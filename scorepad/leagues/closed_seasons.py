"""Keeping matches out of a closed season, unless an organiser means to put one there."""

import datetime
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.web.refusals import Refused, Unconfirmed
from games.web.text import in_a_list, isolate

from . import history
from .models import Entry, League, Season
from .permissions import ORGANISE
from .standings.cache import invalidate
from .standings.table import standings


def closed_on(league: League, day: datetime.date) -> Season | None:
    """The closed season that a match would join, if it were given this date now."""
    if day >= league.today():
        return None
    to_the_end_of_the_day = Q(last_day__gt=day) | Q(last_day=day, closes_after=None)
    return league.seasons.filter(to_the_end_of_the_day, closed=True, first_day__lte=day).first()


def check_day(league: League, day: datetime.date, by: User | None, *, finished: bool) -> None:
    """A match has to be finished first, so that its organiser can be told what it changes."""
    season = closed_on(league, day)
    if season is None:
        return
    name = {"season": isolate(season.name)}
    if by and not by.has_perm(ORGANISE, league):
        raise Refused(_("%(season)s is closed. Only an organiser can add a match to it.") % name)
    if not finished:
        raise Refused(
            _(
                "%(season)s is closed, and takes only finished matches. Enter just the result, or"
                " change the date once the match is over."
            )
            % name
        )


@contextmanager
def warning(season: Season | None, accepted: str, *, always: bool = True) -> Iterator[None]:
    """Try a change to a closed season, and undo it unless its effect is the one `accepted`.

    Unless `always`, a change that leaves the leader alone needs no accepting.
    """
    if season is None:
        yield
        return
    with transaction.atomic():
        season.league.locked(season)
        before = _leaders(season)
        yield
        season.refresh_from_db()
        after = _leaders(season)
        if (always or before != after) and (effect := _effect(season, before, after)) != accepted:
            raise Unconfirmed(effect)


def correcting(entry: Entry, accepted: str) -> AbstractContextManager[None]:
    """Around a correction of a result, which is asked about if a closed season's leader changes."""
    return warning(entry.season if entry.is_sealed else None, accepted, always=False)


def touched_by_moving(entry: Entry, day: datetime.date) -> Season | None:
    """The closed season that the match would join on another day, or else would leave."""
    if day == entry.day:
        return None
    return closed_on(entry.league, day) or (entry.season if entry.is_sealed else None)


def just_missed(entry: Entry) -> Season | None:
    """The season that was closed earlier on the day of this result."""
    seasons = entry.league.seasons.filter(last_day=entry.day) if entry.finished else ()
    return next((one for one in seasons if one.closed_before(entry.day, entry.position)), None)


@transaction.atomic
def let_in(entry: Entry, by: User | None) -> None:
    """Make it the last match of the season that it just missed."""
    league = entry.league.locked(entry)
    season = just_missed(entry)
    if season is None or season.closes_after is None:
        raise Refused(_("This match does not come just after the end of a season."))
    cut, that_day = season.closes_after, league.seasons.filter(last_day=entry.day)
    league.entries.filter(day=entry.day, position__gt=cut).update(position=F("position") + 1)
    that_day.filter(closes_after__gte=cut).update(closes_after=F("closes_after") + 1)
    next_seasons = league.seasons.filter(first_day=entry.day, opens_after__gte=cut)
    next_seasons.update(opens_after=F("opens_after") + 1)
    Entry.objects.filter(pk=entry.pk).update(position=cut + 1)
    League.objects.filter(pk=league.pk).update(last_position=F("last_position") + 1)
    invalidate(league)
    history.log(entry, "let_in_season", by, season=season.name)


def _leaders(season: Season) -> str:
    names = [isolate(row.member.name) for row in standings(season.league, season).leaders]
    return in_a_list(names)


def _effect(season: Season, before: str, after: str) -> str:
    if before == after:
        sentence = _("%(season)s is closed. This changes its standings, but not who leads them.")
    else:
        sentence = _(
            "%(season)s is closed, and this changes its leader from %(before)s to %(after)s. Its"
            " champion stays, unless you reopen the season and close it again."
        )
    nobody = _("nobody")
    names = {"before": before or nobody, "after": after or nobody}
    return sentence % {"season": isolate(season.name), **names}
