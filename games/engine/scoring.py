"""The score of a round and of a match. Online and paper games both end here."""

from collections.abc import Sequence
from dataclasses import dataclass

from .cards import full_pack, hand_value
from .errors import ImpossibleRound, gettext_noop
from .rules import Rules
from .state import End, State


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a round ended: the value left in each hand, and who knocked or went out."""

    left: tuple[int, ...]
    end: End
    by: int | None = None


@dataclass(frozen=True, slots=True)
class RoundResult:
    outcome: Outcome
    winners: tuple[int, ...]
    points: tuple[int, ...]
    # What each winner adds for going out or undercutting. It is part of `points`.
    bonus: int
    undercut: bool


@dataclass(frozen=True, slots=True)
class MatchResult:
    # Only the rounds that count: none after the one that ended the match.
    rounds: tuple[RoundResult, ...]
    running: tuple[int, ...]
    rounds_won: tuple[int, ...]
    game_bonuses: tuple[int, ...]
    round_bonuses: tuple[int, ...]
    reached_target: bool
    over: bool
    # Its last round has been played, whether the target or the number of rounds made it the last.
    played_out: bool = False
    # By seat, what orders equal totals, less first. Empty when they share a place.
    tie_breaks: tuple[int, ...] = ()

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(
            map(sum, zip(self.running, self.game_bonuses, self.round_bonuses, strict=True))
        )

    @property
    def places(self) -> tuple[int, ...]:
        if not self.over:
            return ()
        tie_breaks = self.tie_breaks or (0,) * len(self.running)
        ranks = [(-total, left) for total, left in zip(self.totals, tie_breaks, strict=True)]
        return tuple(1 + sum(other < rank for other in ranks) for rank in ranks)


def outcome_of(state: State) -> Outcome | None:
    if state.end is None:
        return None
    by = None if state.end is End.STOCK else state.turn
    return Outcome(tuple(map(hand_value, state.hands)), state.end, by)


def check_outcome(outcome: Outcome, rules: Rules) -> None:
    """Refuse a round, as scored on paper, that cannot have happened."""
    seats = range(len(outcome.left))
    if outcome.end is End.STOCK and outcome.by is not None:
        raise ImpossibleRound(gettext_noop("Nobody knocks or goes out when the stock runs out."))
    if outcome.end is not End.STOCK and outcome.by not in seats:
        raise ImpossibleRound(gettext_noop("Say which player knocked or went out."))
    most = hand_value(full_pack(len(seats)))
    for seat, value in enumerate(outcome.left):
        went_out = outcome.end is End.OUT and seat == outcome.by
        if not 0 <= value <= most:
            message = gettext_noop("A hand is worth from 0 to %(most)s, not %(value)s.")
            raise ImpossibleRound(message, seat, most=most, value=value)
        if value == 0 and not went_out:
            message = gettext_noop("Only the one player who went out can have 0 left.")
            raise ImpossibleRound(message, seat)
        if value and went_out:
            message = gettext_noop("The player who went out has 0 left, not %(value)s.")
            raise ImpossibleRound(message, seat, value=value)
        if outcome.end is End.KNOCK and seat == outcome.by and value > rules.knock_limit:
            message = gettext_noop("A knock needs %(limit)s or less, and this hand has %(value)s.")
            raise ImpossibleRound(message, seat, limit=rules.knock_limit, value=value)


def score_round(outcome: Outcome, rules: Rules) -> RoundResult:
    low = min(outcome.left)
    winners = tuple(seat for seat, value in enumerate(outcome.left) if value == low)
    bonus, undercut = 0, False
    if outcome.end is End.OUT:
        bonus = rules.out_bonus
    elif outcome.end is End.KNOCK:
        others = tuple(seat for seat in winners if seat != outcome.by)
        if outcome.by in winners and (not others or rules.knock_tie == "knocker"):
            winners = tuple(seat for seat in winners if seat == outcome.by)
        else:
            winners, bonus, undercut = others, rules.undercut_bonus, True
    won = sum(value - low for value in outcome.left) + bonus
    points = tuple(won if seat in winners else 0 for seat in range(len(outcome.left)))
    return RoundResult(outcome, winners, points, bonus, undercut)


def score_match(
    outcomes: Sequence[Outcome],
    players: int,
    rules: Rules,
    *,
    finished_early: bool = False,
    stopped: bool = False,
) -> MatchResult:
    rounds: list[RoundResult] = []
    running = (0,) * players
    for outcome in outcomes:
        if _is_played_out(len(rounds), running, rules):
            break
        rounds.append(score_round(outcome, rules))
        running = tuple(map(sum, zip(running, rounds[-1].points, strict=True)))
    played_out = _is_played_out(len(rounds), running, rules)
    reached = played_out and not rules.rounds
    over = not stopped and (played_out or (finished_early and bool(rounds)))
    left = tuple(sum(result.outcome.left[seat] for result in rounds) for seat in range(players))
    won = tuple(sum(seat in result.winners for result in rounds) for seat in range(players))
    return MatchResult(
        rounds=tuple(rounds),
        running=running,
        rounds_won=won,
        game_bonuses=tuple(
            rules.game_bonus if over and reached and total >= rules.target else 0
            for total in running
        ),
        round_bonuses=tuple(rules.round_bonus * count if over else 0 for count in won),
        reached_target=reached,
        over=over,
        played_out=played_out,
        tie_breaks=left if rules.place_ties == "cards_left" else (),
    )


def _is_played_out(rounds: int, running: Sequence[int], rules: Rules) -> bool:
    return rounds >= rules.rounds if rules.rounds else max(running) >= rules.target


def places_by(totals: Sequence[float]) -> tuple[int, ...]:
    """1 for the highest total. Equal totals share a place."""
    return tuple(1 + sum(other > total for other in totals) for total in totals)
