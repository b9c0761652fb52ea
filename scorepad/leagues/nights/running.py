"""A club night from start to end: who is here, and opening a match at each table."""

from collections.abc import Collection

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.web import broadcast
from games.web.refusals import Refused
from games.web.text import digits

from ..matches.entries import enter_all
from ..matches.starting import open_matches
from ..models import Entry, League, Member, Night
from .planning import check_open, fit_in, preview_of

MOST_PEOPLE = 60


@transaction.atomic
def open_night(league: League, present: Collection[Member], **choices: str | int | None) -> Night:
    """`choices` are the night's kind, method, table size and rounds."""
    if league.locked().nights.filter(ended=False).exists():
        raise Refused(_("A club night is already under way. End that one first."))
    if len(present) < MIN_PLAYERS:
        raise Refused(_("It takes two to play. Tick who is here first."))
    night = league.nights.create(day=league.today(), **choices)
    set_present(night, present)
    return night


@transaction.atomic
def set_present(night: Night, present: Collection[Member]) -> None:
    """Arrivals join the next game, and leavers are not seated again. Games under way go on."""
    check_open(night)
    if len(present) > MOST_PEOPLE:
        raise Refused(
            _("A club night takes at most %(most)s people, and %(count)s are ticked.")
            % {"most": digits(MOST_PEOPLE), "count": digits(len(present))}
        )
    before = set(night.present.all())
    night.present.set(present)
    if before != set(present):
        fit_in(night, [member.pk for member in present if member not in before])
    broadcast.changed(night.league)


@transaction.atomic
def start_game(night: Night, user: User, game: str = "") -> None:
    """Open a match for each table of the preview. `game` is its number as seen."""
    check_open(night)
    sitting = preview_of(night)
    if sitting is None or game not in ("", str(sitting.number)):
        raise Refused(_("That game has started already."))
    tables = {number: table for number, table in enumerate(sitting.tables, start=1) if table}
    if not tables:
        raise Refused(_("Nobody is seated yet."))
    for number, table in tables.items():
        if not MIN_PLAYERS <= len(table) <= MAX_PLAYERS:
            raise Refused(
                _("A table takes two to five players, and table %(number)s has %(count)s.")
                % {"number": digits(number), "count": digits(len(table))}
            )
    league, members = night.league, night.present.active().in_bulk()
    seated = [[members[pk] for pk in table] for table in tables.values()]
    matches = open_matches(league, user, seated, night.kind, league.today(), night.rounds)
    entries = [
        Entry(match=match, sitting=sitting, table_number=number)
        for number, match in zip(tables, matches, strict=True)
    ]
    enter_all(league, entries)
    sitting.started = True
    sitting.save()
    broadcast.changed(league)


@transaction.atomic
def end_night(night: Night) -> None:
    """Matches that are still being played go on, and count."""
    night.league.locked(night)
    night.sittings.filter(started=False).delete()
    night.ended = True
    night.save(update_fields=["ended"])
    if not night.sittings.exists():
        night.delete()
    broadcast.changed(night.league)
