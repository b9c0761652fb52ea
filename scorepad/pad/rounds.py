"""Entering, correcting and deleting rounds.

Each write takes a `command_id` made on the device, and a repeat changes nothing. Each also says
what its author had seen, so that nobody overwrites or doubles another's round without knowing.
"""

import datetime

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games import results
from games.accounts.models import User
from games.engine.record_json import MAX_ROUNDS
from games.models import Match, Round, Seat
from games.web.refusals import Refused
from games.web.text import digits

from .entries import Entry
from .models import Change, TypedRound
from .writing import conclude, writing


class Conflict(Refused):
    """The sheet holds a version of this round that the writer has not seen."""

    def __init__(self, round: Round) -> None:
        message = _("There are two versions of round %(number)s.")
        super().__init__(message % {"number": digits(round.number)})
        self.round = round


def add_round(
    user: User,
    match: Match,
    entry: Entry,
    *,
    before: int | None = None,
    seen: int | None = None,
    command_id: str = "",
    made_at: datetime.datetime | None = None,
) -> Change:
    """Add a round at the end, or ahead of the round with the id `before`.

    `seen` is the highest round id that the writer knew of. Ids only grow, so a higher one in the
    same place is someone else's entry of what may be the same round.
    """
    with writing(user, match):
        if earlier := _repeated(match, command_id, entry):
            return earlier
        rounds = list(match.rounds.all())
        ahead = rounds if before is None else rounds[: _find(match, before).number - 1]
        if seen is not None and (rival := _first_unseen(ahead, seen)):
            raise Conflict(rival)
        _check_room(match, len(rounds), at_end=before is None)
        seats = list(match.seats.select_related("player"))
        entry.check(seats, match.rules)
        if match.finished_early and not match.is_over:
            # The rounds that it was finished on have all been deleted, so it starts afresh.
            match.finished_early = False
            match.save(update_fields=["finished_early"])
        number = len(ahead) + 1
        if before is not None:
            _renumber(match, number, by=1)
        return conclude(
            user,
            match,
            Change.Kind.ADD if before is None else Change.Kind.INSERT,
            seats=seats,
            round_id=_store(Round(match=match, number=number), seats, entry),
            round_number=number,
            after=entry.as_json(),
            command_id=command_id,
            made_at=made_at or timezone.now(),
        )


def change_round(
    user: User,
    match: Match,
    round_id: int,
    entry: Entry | None,
    *,
    stamp: str | None = None,
    command_id: str = "",
    made_at: datetime.datetime | None = None,
) -> Change:
    """Replace a round with `entry`, or delete it for None. `stamp` is that of the round as seen."""
    with writing(user, match):
        if earlier := _repeated(match, command_id, entry):
            return earlier
        round = _find(match, round_id)
        old = entry_of(round)
        if stamp not in (None, old.stamp):
            raise Conflict(round)
        if entry:
            entry.check(list(match.seats.all()), match.rules)
            put_round(match, round_id, round.number, entry)
        else:
            remove_round(match, round_id)
        return conclude(
            user,
            match,
            Change.Kind.EDIT if entry else Change.Kind.DELETE,
            round_id=round_id,
            round_number=round.number,
            before=old.as_json(),
            after=entry.as_json() if entry else None,
            command_id=command_id,
            made_at=made_at or timezone.now(),
        )


def entry_of(round: Round) -> Entry:
    typed = TypedRound.objects.filter(round=round).values_list("hands", flat=True).first()
    return Entry.stored(round, list(round.scores.order_by("seat__number")), typed)


def put_round(match: Match, round_id: int | None, number: int, entry: Entry) -> int:
    """Store a round over the one with this id, or else make room for it. Returns its id."""
    round = match.rounds.filter(pk=round_id).first() if round_id else None
    if round is None:
        _renumber(match, number, by=1)
        round = Round(pk=round_id, match=match, number=number)
    return _store(round, list(match.seats.all()), entry)


def _store(round: Round, seats: list[Seat], entry: Entry) -> int:
    is_new = round.pk is None
    hands = [entry.hands[seat.pk] for seat in seats]
    cards = [" ".join(hand.cards) if hand.has_suits else "" for hand in hands]
    results.score(round, seats, entry.outcome(seats), cards)
    TypedRound(round=round, hands=entry.as_json()["hands"]).save(force_insert=is_new)
    return round.pk


def remove_round(match: Match, round_id: int) -> None:
    round = _find(match, round_id)
    round.delete()
    _renumber(match, round.number, by=-1)


def _renumber(match: Match, first: int, by: int) -> None:
    # Numbers are unique at every row of an update, so they go by way of unused ones.
    clear = 2 * MAX_ROUNDS
    match.rounds.filter(number__gte=first).update(number=F("number") + clear)
    match.rounds.filter(number__gt=clear).update(number=F("number") - clear + by)


def _find(match: Match, round_id: int) -> Round:
    round = match.rounds.filter(pk=round_id).first()
    if round is None:
        raise Refused(_("That round has been deleted in the meantime."))
    return round


def _repeated(match: Match, command_id: str, entry: Entry | None) -> Change | None:
    earlier = match.changes.filter(command_id=command_id).first() if command_id else None
    if earlier and entry and earlier.after and Entry.from_json(earlier.after).stamp != entry.stamp:
        # It was corrected on a device that never heard that the first version had arrived.
        raise Conflict(_find(match, earlier.round_id or 0))
    return earlier


def _first_unseen(rounds: list[Round], seen: int) -> Round | None:
    """The first of the rounds at the end of this list that are all newer than `seen`."""
    first = None
    for round in reversed(rounds):
        if round.pk <= seen:
            break
        first = round
    return first


def _check_room(match: Match, count: int, at_end: bool) -> None:
    if at_end and match.stopped:
        raise Refused(_("The match was stopped. Resume it to enter more rounds."))
    if at_end and match.is_over:
        raise Refused(_("The match is over, so it takes no more rounds."))
    if count >= MAX_ROUNDS:
        raise Refused(_("A match has at most %(most)s rounds.") % {"most": digits(MAX_ROUNDS)})
