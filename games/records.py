"""Stored matches to and from the engine's records."""

from collections.abc import Sequence
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import results
from games.accounts.models import Player
from games.engine.notation import format_cards, format_move
from games.engine.record import PlayedRound, Record, positions
from games.engine.scoring import Outcome, outcome_of
from games.models import Deal, Match, Move, Round, RoundScore, Seat


def for_records(matches: QuerySet[Match]) -> QuerySet[Match]:
    """The same matches, with all that `record_of` reads fetched in a few queries."""
    return matches.prefetch_related(
        "seats__player__merged_into", "rounds__scores", "rounds__deal", "rounds__moves"
    )


def record_of(match: Match) -> Record:
    """The rounds that count. The deal of a round in play is never in it."""
    seats = list(match.seats.all())
    rounds = [scored for scored in results.scored_rounds(match, seats) if scored[0].counts]
    totals, places = results.given_result(seats)
    return Record(
        players=tuple(seat.player.person.name for seat in seats),
        rules=match.rules,
        rounds=tuple(
            round.deal.played() if hasattr(round, "deal") else results.outcome_from(round, scores)
            for round, scores in rounds
        ),
        totals=None if rounds else totals,
        places=places,
        id=match.record_id,
        date=match.played_on,
        source=match.source,
        rated=match.rated,
        stopped=match.stopped,
        finished_early=match.finished_early and match.status == Match.Status.FINISHED,
    )


class Rows:
    """Unsaved rows, gathered so that many records take one insert a table."""

    def __init__(self) -> None:
        self.matches: list[Match] = []
        self.seats: list[Seat] = []
        self.rounds: list[Round] = []
        self.scores: list[RoundScore] = []
        self.deals: list[Deal] = []
        self.moves: list[Move] = []

    def add(self, record: Record, players: Sequence[Player], details: dict[str, Any]) -> None:
        results.check_distinct(players)
        match = _match_from(record, players, details)
        seats = [
            Seat(
                match=match,
                number=number,
                player=player,
                given_total=record.totals[number] if record.totals and not record.rounds else None,
                given_place=record.places[number] if record.places else None,
            )
            for number, player in enumerate(players)
        ]
        rounds: list[results.ScoredRound] = []
        for number, entry in enumerate(record.rounds, start=1):
            round = Round(match=match, number=number)
            if isinstance(entry, Outcome):
                rounds.append((round, results.scores_for(round, seats, entry)))
            elif scores := self._add_played(round, seats, entry, record):
                rounds.append((round, scores))
        results.derive(match, seats, rounds)
        self.matches.append(match)
        self.seats += seats
        self.rounds += [round for round, _ in rounds]
        self.scores += [score for _, scores in rounds for score in scores]

    def save(self) -> None:
        Match.objects.bulk_create(self.matches)
        Seat.objects.bulk_create(self.seats)
        Round.objects.bulk_create(self.rounds)
        RoundScore.objects.bulk_create(self.scores)
        Deal.objects.bulk_create(self.deals)
        Move.objects.bulk_create(self.moves)

    def _add_played(
        self, round: Round, seats: list[Seat], played: PlayedRound, record: Record
    ) -> list[RoundScore]:
        states = positions(played, record.rules, round.number)
        outcome = outcome_of(states[-1])
        if outcome is None:
            return []
        self.deals.append(Deal.of(round, played.deal))
        self.moves += [
            Move(
                round=round,
                version=version,
                seat_number=states[version].turn,
                text=format_move(move),
                command_id=f"record-{version}",
            )
            for version, move in enumerate(played.moves)
        ]
        hands = [format_cards(hand) for hand in states[-1].hands]
        return results.scores_for(round, seats, outcome, hands)


def prepare_records(records: Sequence[tuple[Record, Sequence[Player]]], **details: Any) -> Rows:
    """The slow half of `store_records`, which needs no transaction and writes nothing."""
    rows = Rows()
    for record, players in records:
        rows.add(record, players, details)
    return rows


def store_records(
    records: Sequence[tuple[Record, Sequence[Player]]], **details: Any
) -> list[Match]:
    """Store records that `replay` accepts, each with its players, already settled.

    An unfinished last round is dropped. No keeper is told: whoever stores many matches
    updates what depends on them once. `details` are other fields of Match.
    """
    rows = prepare_records(records, **details)
    with transaction.atomic():
        rows.save()
    return rows.matches


def _match_from(record: Record, players: Sequence[Player], details: dict[str, Any]) -> Match:
    played = [entry for entry in record.rounds if isinstance(entry, PlayedRound)]
    match = Match(
        kind=Match.Kind.ONLINE if played else Match.Kind.PAPER,
        rule_values=record.rules.as_dict(),
        played_on=record.date or timezone.localdate(),
        first_dealer=played[0].deal.dealer if played else 0,
        rated=record.rated is not False and not any(player.bot for player in players),
        finished_early=record.finished_early,
        stopped=record.stopped,
        source=record.source or "import",
        **details,
    )
    if record.id:
        match.record_id = record.id
    return match
