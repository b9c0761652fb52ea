"""A competition from start to end: who is here, and opening a match at each table."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import User
from games.engine.cards import MAX_PLAYERS, MIN_PLAYERS
from games.web import broadcast
from games.web.refusals import Refused
from games.web.text import digits

from ..matches.editing import set_excluded
from ..models import League, Member, Night
from .checks import MOST_PEOPLE as MOST_PEOPLE
from .checks import check_none_under_way, check_open, check_room, check_two_here
from .knockout import check_ready
from .planning import drop_later, fit_in, preview_of, propose
from .setting_up import check_cut
from .state import State
from .tables import open_at_tables, record_absences
from .values import places_to_win

# The choices that a preview was made from.
SHAPING = frozenset({"method", "table_size", "cut"})


@transaction.atomic
def open_night(league: League, present: Collection[Member], **choices: str | int | None) -> Night:
    """`choices` are fields of Night, such as its kind, method, table size and rounds."""
    check_none_under_way(league.locked())
    check_two_here(len(present))
    night = league.nights.create(day=league.today(), **choices)
    set_present(night, present)
    return night


@transaction.atomic
def set_present(night: Night, present: Collection[Member]) -> None:
    """Arrivals join the next game, and leavers are not seated again. Games under way go on."""
    check_open(night)
    check_room(night, len(present))
    before = set(night.present.all())
    arrivals = [member for member in present if member not in before]
    if arrivals and night.is_championship:
        _check_entries_open(State(night), arrivals)
    night.present.set(present)
    night.declined.remove(*arrivals)
    if before != set(present):
        fit_in(night, [member.pk for member in arrivals])
    broadcast.changed(night.league)


@transaction.atomic
def rearrange(night: Night, present: Collection[Member], by: User, **choices: Any) -> bool:
    """Change who plays and how. True if that has undone a seating that was made by hand."""
    check_open(night)
    changed = {name for name, value in choices.items() if getattr(night, name) != value}
    Night.objects.filter(pk=night.pk).update(**choices)
    set_present(night, present)
    if night.cut and changed & {"cut", "table_size"}:
        check_cut(night.cut, len(present) if "cut" in changed else night.cut, night.table_size)
    if "counts" in changed:
        for entry in night.league.entries.filter(sitting__night=night, excluded=night.counts):
            set_excluded(entry, not night.counts, by)
    if not (sitting := preview_of(night)):
        return False
    if "games" in changed:
        drop_later(sitting)
    is_after_cut = night.is_championship and sitting.number > (night.games or 0)
    if is_after_cut != bool(sitting.stage) or (sitting.stage and changed & SHAPING):
        sitting.delete()
    elif changed & (SHAPING - {"cut"}):
        propose(night, ahead=False)
    else:
        return False
    return sitting.by_hand


@transaction.atomic
def start_game(night: Night, user: User, game: str = "") -> None:
    """Open a match for each table of the preview.

    `game` is its number as seen, so that a second tap does not start the one after it.
    """
    check_open(night)
    started = night.sittings.filter(started=True).values_list("number", flat=True)
    if game in map(str, started):
        return
    sitting = preview_of(night)
    if sitting is None or game not in ("", str(sitting.number)):
        raise Refused(_("That game has started already."))
    if not any(sitting.tables):
        raise Refused(_("Nobody is seated yet."))
    members = night.league.members.select_related("player").in_bulk()
    # After the cut, a table from which all go through is a bye.
    unopposed = places_to_win(sitting, night.table_size) if sitting.stage else 0
    tables = {
        number: [members[pk] for pk in table]
        for number, table in enumerate(sitting.tables, start=1)
        if len(table) > unopposed
    }
    for number, table in tables.items():
        if not MIN_PLAYERS <= len(table) <= MAX_PLAYERS:
            raise Refused(
                _("A table takes two to five players, and table %(number)s has %(count)s.")
                % {"number": digits(number), "count": digits(len(table))}
            )
    if sitting.stage:
        check_ready(night)
    elif night.is_championship:
        seated = {pk for table in sitting.tables for pk in table}
        sitting.tables += [[one.pk] for one in night.present.active() if one.pk not in seated]
    open_at_tables(night, sitting, user, tables)
    sitting.started = True
    sitting.save()
    broadcast.changed(night.league)


@transaction.atomic
def end_night(night: Night) -> None:
    """Matches that are still being played go on, and count. With no match, nothing is kept."""
    night.league.locked(night)
    night.sittings.filter(started=False).delete()
    for table in State(night).tables:
        record_absences(table)
    # From now on a retirement changes nothing, so the earlier ones become withdrawals.
    night.present.remove(*night.present.filter(retired=True))
    night.planned, night.ended = False, True
    night.save(update_fields=["planned", "ended"])
    night.keep_tie_breaks()
    if not night.league.entries.filter(sitting__night=night).exists():
        night.delete()
    broadcast.changed(night.league)


def _check_entries_open(state: State, arrivals: Collection[Member]) -> None:
    if any(game.sitting.started for game in state.bracket):
        earlier = {member for game in state.games for member in game.members}
        if late := next((member for member in arrivals if member not in earlier), None):
            raise Refused(
                _("%(name)s cannot enter now, as the cut has been made.") % {"name": late.name}
            )
