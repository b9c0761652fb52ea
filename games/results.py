"""Every write to a result goes through here, and ends in `settle`."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.engine.record import final_places
from games.engine.rules import Rules
from games.engine.scoring import MatchResult, Outcome, score_match
from games.engine.state import End
from games.models import Match, Round, RoundScore, Seat
from games.web import broadcast, locks
from games.web.refusals import Refused

# Sent with `match`, inside the transaction, so that what is derived from it commits with it.
result_changed = Signal()
# Sent with `match` and `earlier`, inside the transaction, when the same players go again.
rematch_created = Signal()

ScoredRound = tuple[Round, Sequence[RoundScore]]


@transaction.atomic
def create_match(kind: str, players: Sequence[Player], rules: Rules, **details: Any) -> Match:
    """A match with these players in seating order. `details` are other fields of Match."""
    check_distinct(players)
    details.setdefault("source", "online" if kind == Match.Kind.ONLINE else "pad")
    details.setdefault("rated", not any(player.bot for player in players))
    match = Match.objects.create(kind=kind, rule_values=rules.as_dict(), **details)
    Seat.objects.bulk_create(
        Seat(match=match, number=number, player=player) for number, player in enumerate(players)
    )
    return match


def check_distinct(players: Sequence[Player]) -> None:
    seen: set[int] = set()
    for player in players:
        if player.person.pk in seen:
            raise Refused(_("%(name)s is in this match twice.") % {"name": player.label})
        seen.add(player.person.pk)


def change_players(moves: Sequence[tuple[Seat, Player]]) -> None:
    """Give each seat, with its scores, to another player. Follow it with `settle`."""
    seats = [seat for seat, _player in moves]
    # Nobody may hold two seats even for a moment, so a swap goes by way of stand-in names.
    stand_ins = Player.objects.bulk_create(Player() for _seat in seats)
    for players in (stand_ins, [player for _seat, player in moves]):
        for seat, player in zip(seats, players, strict=True):
            seat.player = player
        Seat.objects.bulk_update(seats, ["player"])
    Player.objects.filter(pk__in=[stand_in.pk for stand_in in stand_ins]).delete()


def lock(match: Match) -> Match:
    """The match as it is now, held until the end of the transaction."""
    fresh = Match(pk=match.pk)
    locks.lock(fresh)
    return fresh


def score(round: Round, seats: Sequence[Seat], outcome: Outcome, cards: Sequence[str] = ()) -> None:
    """Store how a round ended, in place of any earlier entry. Follow it with `settle`."""
    scores = scores_for(round, seats, outcome, cards)
    round.save()
    round.scores.all().delete()
    RoundScore.objects.bulk_create(scores)


def scores_for(
    round: Round, seats: Sequence[Seat], outcome: Outcome, cards: Sequence[str] = ()
) -> list[RoundScore]:
    """Set the round's ending and make its scores, saving nothing."""
    round.end = outcome.end
    round.by = None if outcome.by is None else seats[outcome.by]
    return [
        RoundScore(round=round, seat=seat, left=left, cards=held)
        for seat, left, held in zip(seats, outcome.left, cards or [""] * len(seats), strict=True)
    ]


def scored_rounds(match: Match, seats: Sequence[Seat]) -> list[ScoredRound]:
    """The finished rounds with their scores in seat order, in at most two queries."""
    by_id = {seat.pk: seat for seat in seats}
    rounds = match.rounds.all()
    if "rounds" not in getattr(match, "_prefetched_objects_cache", {}):
        rounds = rounds.prefetch_related("scores")
    scored: list[ScoredRound] = []
    for round in rounds:
        if round.end:
            round.by = by_id[round.by_id] if round.by_id else None
            scores = sorted(round.scores.all(), key=lambda score: by_id[score.seat_id].number)
            scored.append((round, scores))
    return scored


def outcome_from(round: Round, scores: Sequence[RoundScore]) -> Outcome:
    by = round.by.number if round.by else None
    return Outcome(tuple(score.left for score in scores), End(round.end), by)


def tally(match: Match, seats: Sequence[Seat], rounds: Sequence[ScoredRound]) -> MatchResult:
    return score_match(
        [outcome_from(*scored) for scored in rounds],
        len(seats),
        match.rules,
        finished_early=match.finished_early,
        stopped=match.stopped,
    )


def given_result(seats: Sequence[Seat]) -> tuple[tuple[float, ...] | None, tuple[int, ...] | None]:
    """The totals and the places that were entered directly, each only if every seat has one."""
    totals = tuple(seat.given_total for seat in seats if seat.given_total is not None)
    places = tuple(seat.given_place for seat in seats if seat.given_place is not None)
    return (
        totals if seats and len(totals) == len(seats) else None,
        places if seats and len(places) == len(seats) else None,
    )


def derive(match: Match, seats: Sequence[Seat], rounds: Sequence[ScoredRound]) -> None:
    """Set every field that follows from the rounds or the given result, saving nothing."""
    result = tally(match, seats, rounds)
    for index, (round, scores) in enumerate(rounds):
        round.counts = index < len(result.rounds)
        for number, entry in enumerate(scores):
            entry.points = result.rounds[index].points[number] if round.counts else 0
            entry.won = round.counts and number in result.rounds[index].winners
    given_totals, given_places = given_result(seats)
    totals = None if rounds else given_totals
    places = () if match.stopped else final_places(result.places, totals, given_places)
    for number, seat in enumerate(seats):
        seat.total = (totals or result.totals)[number]
        seat.place = places[number] if places else None
        seat.rounds_won = result.rounds_won[number]
    if match.stopped:
        match.status = Match.Status.STOPPED
    elif places:
        match.status = Match.Status.FINISHED
    elif match.status != Match.Status.WAITING:
        match.status = Match.Status.PLAYING
    match.ended_at = (match.ended_at or timezone.now()) if match.is_over else None


@transaction.atomic
def settle(match: Match) -> None:
    """Bring totals, places and status in line with the stored rounds, and tell whoever cares.

    Lock the match before changing it, and save the changes: it is read again here.
    """
    locks.lock(match)
    seats = list(match.seats.all())
    rounds = scored_rounds(match, seats)
    scores = [entry for _round, entries in rounds for entry in entries]
    before = {entry.pk: (entry.points, entry.won) for entry in scores}
    derive(match, seats, rounds)
    RoundScore.objects.bulk_update(
        [entry for entry in scores if before[entry.pk] != (entry.points, entry.won)],
        ["points", "won"],
    )
    Round.objects.bulk_update([round for round, _scores in rounds], ["counts"])
    Seat.objects.bulk_update(seats, ["total", "place", "rounds_won"])
    match.save(update_fields=["status", "ended_at"])
    broadcast.changed(match)
    result_changed.send(Match, match=match)
