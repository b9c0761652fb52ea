"""Making matches and scoring them. Every change to a stored result ends in `settle`.

Imports alone pass it by: `records.py` stores new matches in bulk, settled by the same `derive`.
"""

import datetime
from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player, User
from games.engine.record import final_places
from games.engine.rules import Rules
from games.engine.scoring import MatchResult, Outcome, score_match
from games.engine.state import End
from games.keepers import keeper_of
from games.models import Match, Round, RoundScore, Seat
from games.web import broadcast, locks
from games.web.refusals import Refused

ScoredRound = tuple[Round, Sequence[RoundScore]]


def create_match(kind: str, players: Sequence[Player], rules: Rules, **details: Any) -> Match:
    """A match with these players in seating order. `details` are other fields of Match."""
    return create_matches(kind, [players], rules, **details)[0]


@transaction.atomic
def create_matches(
    kind: str, tables: Sequence[Sequence[Player]], rules: Rules, **details: Any
) -> list[Match]:
    details.setdefault("source", "online" if kind == Match.Kind.ONLINE else "pad")
    matches = []
    for players in tables:
        check_distinct(players)
        fields = {"rated": not any(player.bot for player in players), **details}
        matches.append(Match(kind=kind, rule_values=rules.as_dict(), **fields))
    Match.objects.bulk_create(matches)
    Seat.objects.bulk_create(
        Seat(match=match, number=number, player=player)
        for match, players in zip(matches, tables, strict=True)
        for number, player in enumerate(players)
    )
    return matches


def keep_with(earlier: Match, rematch: Match, day: datetime.date | None = None) -> bool:
    """Offer a rematch to the earlier match's keeper. True if it is kept."""
    keeper = keeper_of(earlier)
    day = keeper.keep_rematch(rematch, day) if keeper else None
    if day:
        rematch.played_on = day
        rematch.save(update_fields=["played_on"])
    return bool(day)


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
    if round.pk:
        round.scores.all().delete()
    round.counts = True
    round.save()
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
    """The finished rounds with their scores in seat order, in at most one query."""
    by_id = {seat.pk: seat for seat in seats}
    if "rounds" in getattr(match, "_prefetched_objects_cache", {}):
        scores = [score for round in match.rounds.all() for score in round.scores.all()]
    else:
        scores = list(RoundScore.objects.filter(round__match=match).select_related("round"))
    scores.sort(key=lambda score: (score.round.number, by_id[score.seat_id].number))
    scored: list[ScoredRound] = []
    for round, entries in groupby(scores, lambda score: score.round):
        round.match, round.by = match, by_id[round.by_id] if round.by_id else None
        scored.append((round, list(entries)))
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


@transaction.atomic(savepoint=False)
def settle(match: Match, by: User | None = None, seats: Sequence[Seat] = ()) -> None:
    """Bring totals, places and status in line with the stored rounds, and tell the keeper.

    Lock the match before changing it, and save the changes: it is read again here. A caller that
    has read `seats` under the lock, and holds the match as it is stored, passes them to spare that.
    """
    if not seats:
        locks.lock(match)
        seats = list(match.seats.select_related("player"))
    rounds = scored_rounds(match, seats)
    counted = {round: round.counts for round, _scores in rounds}
    earned = {entry: (entry.points, entry.won) for _round, scores in rounds for entry in scores}
    was_over, ended_at = match.is_over, match.ended_at
    derive(match, seats, rounds)
    keeper = keeper_of(match)
    if keeper and match.is_over:
        match.played_on = keeper.final_day(just_ended=not was_over)
        for seat, player in zip(seats, keeper.final_players(seats), strict=True):
            seat.player = player
    Round.objects.bulk_update([row for row in counted if counted[row] != row.counts], ["counts"])
    RoundScore.objects.bulk_update(
        [row for row in earned if earned[row] != (row.points, row.won)], ["points", "won"]
    )
    Seat.objects.bulk_update(seats, ["player", "total", "place", "rounds_won"])
    broadcast.save(match, "status", "ended_at", "played_on")
    if keeper:
        keeper.follow(seats, by, ended_at)
