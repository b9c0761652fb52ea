"""Seating a championship's semi-finals and final. Only an organiser's tap ever reseats them."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.web import broadcast
from games.web.refusals import Refused

from ..models import Night, Sitting
from .brackets import seed_tables
from .checks import check_open
from .state import Dispute, State


@transaction.atomic
def seat_stage(night: Night) -> None:
    """Seat the next stage as the results stand, in place of any earlier preview of it."""
    check_open(night)
    night.sittings.filter(started=False).delete()
    state = State(night)
    check_settled(state)
    if state.stage(Sitting.Stage.FINAL):
        raise Refused(_("The final has begun, and nothing comes after it."))
    if (qualifiers := state.qualifiers()) is None:
        raise _results_out()
    seeds = [member.pk for member in qualifiers]
    if not seeds:
        raise Refused(_("Everyone who could go through has withdrawn."))
    tables = seed_tables(seeds, night.table_size)
    stage = Sitting.Stage.SEMI if len(tables) > 1 else Sitting.Stage.FINAL
    night.sittings.create(number=len(state.games) + 1, stage=stage, tables=tables, earned=seeds)
    night.keep_tie_breaks()
    broadcast.changed(night.league)


def check_ready(night: Night) -> None:
    """Before a stage starts."""
    state = State(night)
    check_settled(state)
    if any(state.qualifiers(game) is None for game in state.bracket):
        raise _results_out()


def check_settled(state: State) -> None:
    if state.dispute:
        raise Refused(_("The results now send someone else through. Decide who plays first."))


@transaction.atomic
def keep_seats(night: Night, seen: str = "") -> None:
    """Answer a dispute: those who are seated stay. `seen` is its `mark`, as the page showed it."""
    night.league.locked(night)
    state = State(night)
    if dispute := _as_seen(state, seen):
        _accept(state, dispute)


@transaction.atomic
def follow_results(night: Night, seen: str = "") -> None:
    """Answer a dispute: seat those whom the results send through."""
    check_open(night)
    state = State(night)
    dispute = _as_seen(state, seen)
    if dispute is None:
        return
    game = dispute.game
    if not game.sitting.started:
        seat_stage(night)
        return
    if is_begun(dispute):
        raise Refused(_("That match has begun. Stop or delete it first, or keep the seats."))
    coming = [member.pk for member in dispute.coming]
    for table in game.tables:
        staying = [seat.member.pk for seat in table.seats if seat.member not in dispute.going]
        free = len(table.seats) - len(staying)
        game.sitting.tables[table.number - 1] = staying + coming[:free]
        del coming[:free]
    for pk in coming:
        min(game.sitting.tables, key=len).append(pk)
    _accept(state, dispute)


def is_begun(dispute: Dispute) -> bool:
    """Whether following the results would change a table that has a match."""
    grows = len(dispute.coming) > len(dispute.going)
    return any(
        table.entry and (grows or any(seat.member in dispute.going for seat in table.seats))
        for table in dispute.game.tables
    )


def mark(dispute: Dispute) -> str:
    return " ".join(str(member.pk) for member in [*dispute.coming, *dispute.going])


def _as_seen(state: State, seen: str) -> Dispute | None:
    dispute = state.dispute
    if dispute and seen not in ("", mark(dispute)):
        raise Refused(_("The results have changed again. Look once more before you decide."))
    return dispute


def _accept(state: State, dispute: Dispute) -> None:
    sitting = dispute.game.sitting
    sitting.earned = [member.pk for member in state.qualifiers(dispute.game) or ()]
    sitting.save(update_fields=["tables", "earned"])
    broadcast.changed(state.night.league)


def _results_out() -> Refused:
    return Refused(_("Some results are still out. Finish those matches first."))
