"""A match record, and its replay through the rules."""

import datetime
from dataclasses import dataclass, field

from .errors import BadRecord, IllegalMove, RummyError, gettext_noop
from .moves import Move, apply
from .rules import Rules
from .scoring import Outcome, outcome_of, places_by, score_match
from .state import Deal, State


@dataclass(frozen=True, slots=True)
class PlayedRound:
    """A round played online. A round scored on paper is only its `Outcome`."""

    deal: Deal
    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Record:
    players: tuple[str, ...]
    rules: Rules = field(default_factory=Rules)
    rounds: tuple[PlayedRound | Outcome, ...] = ()
    totals: tuple[float, ...] | None = None
    places: tuple[int, ...] | None = None
    id: str | None = None
    date: datetime.date | None = None
    source: str | None = None
    rated: bool | None = None
    stopped: bool = False
    finished_early: bool = False


@dataclass(frozen=True, slots=True)
class Replay:
    points: tuple[tuple[int, ...], ...]
    totals: tuple[float, ...]
    # Empty until the match is over.
    places: tuple[int, ...]

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)


class IllegalRecordedMove(RummyError):
    """An illegal move in a record. `round` and `move` count from 1."""

    def __init__(self, cause: IllegalMove, round_number: int, move_number: int) -> None:
        super().__init__(cause.template, cards=cause.cards, **cause.values)
        self.code = cause.code
        self.round = round_number
        self.move = move_number


def positions(played: PlayedRound, rules: Rules, round_number: int = 1) -> list[State]:
    """The position after the deal and after each move."""
    states = [played.deal.start(rules)]
    for move_number, move in enumerate(played.moves, start=1):
        try:
            states.append(apply(states[-1], move))
        except IllegalMove as error:
            raise IllegalRecordedMove(error, round_number, move_number) from error
    return states


def replay(record: Record) -> Replay:
    players = len(record.players)
    result = score_match(
        _outcomes(record),
        players,
        record.rules,
        finished_early=record.finished_early,
        stopped=record.stopped,
    )
    if record.rounds and record.totals not in (None, result.totals):
        raise BadRecord(gettext_noop("The totals are not what the rounds add up to."))
    if record.finished_early and not (result.rounds or record.totals or record.places):
        raise BadRecord(gettext_noop("A match needs a finished round to be finished early."))
    places = final_places(
        result.places, record.totals if not record.rounds else None, record.places
    )
    return Replay(
        points=tuple(scored.points for scored in result.rounds),
        totals=record.totals or result.totals,
        places=() if record.stopped else places,
    )


def final_places(
    by_rounds: tuple[int, ...], totals: tuple[float, ...] | None, places: tuple[int, ...] | None
) -> tuple[int, ...]:
    """Places that were given decide; then totals that were given; then the rounds."""
    if places:
        return places_by([-place for place in places])
    return places_by(totals) if totals else by_rounds


def _outcomes(record: Record) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for number, entry in enumerate(record.rounds, start=1):
        if score_match(outcomes, len(record.players), record.rules).played_out:
            message = gettext_noop("Round %(number)s comes after the end of the match.")
            raise BadRecord(message, number=number)
        if isinstance(entry, Outcome):
            outcomes.append(entry)
        elif outcome := outcome_of(positions(entry, record.rules, number)[-1]):
            outcomes.append(outcome)
        elif number < len(record.rounds):
            message = gettext_noop("Round %(number)s is unfinished, but another follows it.")
            raise BadRecord(message, number=number)
    return outcomes
