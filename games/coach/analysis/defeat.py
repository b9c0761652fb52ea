"""What decided a round, as one of its losers should hear it."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from games.bots.budget import Budget, OutOfBudget
from games.bots.eager import cards_played
from games.bots.solver import least_left
from games.engine.cards import Card, Hand, cards_on, hand_value, sort_hand
from games.engine.record import PlayedRound, positions
from games.engine.rules import Rules
from games.engine.scoring import RoundResult, outcome_of, score_round
from games.engine.state import State

from .holding import Holding, decisive_holding, ending_limit, largest_holding
from .plays import MOST_STEPS, Play
from .review import Chance, find_chances, more_in_last_turn, turns_of


@dataclass(frozen=True, slots=True)
class Finish:
    """The play with which the winner ended the round, or made their last turn on an empty stock."""

    at: int
    play: Play
    # The loser's cards in the melds that it made or changed.
    built_on: Hand
    # The cards drawn in that turn without which no play could have ended the round.
    lucky: Hand


@dataclass(frozen=True, slots=True)
class Defeat:
    seat: int
    winner: int
    result: RoundResult
    hand: Hand
    winners_hand: Hand
    finish: Finish | None
    holding: Holding | None
    # Which of the loser's turns that was, counted from 1.
    holding_turn: int

    @property
    def was_undercut(self) -> bool:
        return self.result.outcome.by == self.seat

    @property
    def left(self) -> int:
        return hand_value(self.hand)

    @property
    def winner_left(self) -> int:
        return hand_value(self.winners_hand)


class Review(NamedTuple):
    chances: list[Chance]
    # None for a seat that won.
    defeat: Defeat | None

    @property
    def missed_win(self) -> Chance | None:
        """The first turn in which the loser could have won the round at once."""
        return next((one for one in self.chances if one.points), None) if self.defeat else None


def review_round(played: PlayedRound, rules: Rules, seat: int) -> Review:
    chances, defeat = find_chances(played, rules, seat), explain_defeat(played, rules, seat)
    last = more_in_last_turn(positions(played, rules), seat) if defeat else None
    if last and all(chance.turn != last.turn for chance in chances):
        chances.append(last)
    if defeat and defeat.holding:
        # Nobody is told to lay both less and more in one turn, unless more would have won.
        chances = [one for one in chances if one.points or one.turn != defeat.holding_turn]
    return Review(chances, defeat)


def explain_defeat(played: PlayedRound, rules: Rules, seat: int) -> Defeat | None:
    states = positions(played, rules)
    final, outcome = states[-1], outcome_of(states[-1])
    assert outcome
    result = score_round(outcome, rules)
    if seat in result.winners:
        return None
    winner = final.turn if final.turn in result.winners else result.winners[0]
    finish = holding = None
    if outcome.by in (winner, None):
        *_, last_turn = turns_of(states, winner)
        finish = _finish(states, last_turn, seat)
        earlier, gifts = played.moves[: last_turn[0]], finish.built_on if finish else ()
        searches = [largest_holding] if outcome.by is None else [decisive_holding, largest_holding]
        for search in searches:
            with suppress(OutOfBudget):
                holding = holding or search(states, earlier, seat, gifts, Budget(MOST_STEPS))
    hand, winners_hand = sort_hand(final.hands[seat]), sort_hand(final.hands[winner])
    turn = sum(moments[0] <= holding.at for moments in turns_of(states, seat)) if holding else 0
    return Defeat(seat, winner, result, hand, winners_hand, finish, holding, turn)


def _finish(states: list[State], turn: list[int], loser: int) -> Finish | None:
    first, before, after = states[turn[0]], states[turn[-1]], states[turn[-1] + 1]
    if before.table == after.table:
        return None
    held, hand = first.hands[first.turn], before.hands[first.turn]
    play = Play.between(before.table, hand, after.table)
    lucky = tuple(hand[at] for at in range(len(held), len(hand)) if _was_needed(before, at))
    # Of two equal cards, one is called the loser's only if it cannot be anyone else's.
    used = Counter(card.physical for card in cards_on(play.old_melds))
    built_on = used - _laid_by_others(states[: turn[-1] + 1], loser)
    return Finish(turn[-1], play, sort_hand(built_on.elements()), lucky)


def _was_needed(state: State, at: int) -> bool:
    hand = state.hands[state.turn]
    without = hand[:at] + hand[at + 1 :]
    return least_left(state.table, without, state.rules, Budget(MOST_STEPS)) > ending_limit(state)


def _laid_by_others(states: list[State], seat: int) -> Counter[Card]:
    laid: Counter[Card] = Counter()
    for before, after in pairwise(states):
        if before.turn != seat:
            laid += cards_played(before.table, after.table)
    return laid
